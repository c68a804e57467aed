# The model of yolov6_s_kitti, for data of your own.
_base_ = ["../_base_/models/yolov6.py", "../_base_/own_data.py"]
