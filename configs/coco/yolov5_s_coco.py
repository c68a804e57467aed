# YOLOv5s, with the 80 classes of COCO. As a MODEL, this name runs the published weights.
_base_ = "../own_data/yolov5_s.py"

# The overlap is MMYOLO's. Box voting wins back what `predict` loses by giving each box one class.
model = dict(num_classes=80, test_cfg=dict(iou_thr=0.65, vote_iou=0.7))
