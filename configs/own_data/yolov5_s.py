# The model of yolov5_s_kitti, for data of your own.
_base_ = ["../_base_/models/yolov5.py", "../_base_/own_data.py"]
