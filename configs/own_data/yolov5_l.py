# The model of yolov5_l_kitti, for data of your own.
_base_ = "yolov5_s.py"

model = dict(widen_factor=1.0, deepen_factor=1.0)
