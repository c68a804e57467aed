# YOLOv5l, with the 80 classes of COCO. As a MODEL, this name runs the published weights.
_base_ = "../own_data/yolov5_l.py"

model = dict(num_classes=80)
