# The model of yolov4_kitti, for data of your own.
_base_ = ["../_base_/models/yolov4.py", "../_base_/own_data.py"]
