# YOLOv5n, with the 80 classes of COCO. As a MODEL, this name runs the published weights.
_base_ = "yolov5_s_coco.py"

model = dict(widen_factor=0.25)
