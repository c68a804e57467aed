# YOLOv5m, with the 80 classes of COCO. As a MODEL, this name runs the published weights.
_base_ = "../own_data/yolov5_s.py"

model = dict(num_classes=80, widen_factor=0.75, deepen_factor=0.67)
