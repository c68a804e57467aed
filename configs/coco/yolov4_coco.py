# YOLOv4, with the 80 classes of COCO. As a MODEL, this name runs the published weights.
_base_ = "../own_data/yolov4.py"

model = dict(num_classes=80)
long_side = 608
