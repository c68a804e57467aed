# The model of yolov3_kitti, for data of your own.
_base_ = ["../_base_/models/yolov3.py", "../_base_/own_data.py"]
