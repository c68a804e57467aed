# The model of yolov5_n_kitti, for data of your own.
_base_ = "yolov5_s.py"

model = dict(widen_factor=0.25)
