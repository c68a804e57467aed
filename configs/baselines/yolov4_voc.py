# Not in MAO's table 1, so on its own recipe and at its usual size.
_base_ = ["../_base_/models/yolov4.py", "../_base_/datasets/voc.py", "../_base_/schedules/yolov4.py"]

size = (608, 608)
