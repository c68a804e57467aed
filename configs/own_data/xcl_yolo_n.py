# The model of xcl_yolo_n_kitti, for data of your own.
_base_ = "xcl_yolo_s.py"

model = dict(widen_factor=0.25)
