# The model of yolov8_s_kitti, for data of your own.
_base_ = ["../_base_/models/yolov8.py", "../_base_/own_data.py"]
