# At the size that its anchors were made for.
_base_ = ["../_base_/models/yolov4.py", "../_base_/datasets/voc.py", "../_base_/schedules/yolov4.py"]

size = (608, 608)
