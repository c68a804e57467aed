# The model of xcl_ablation_base_kitti, for data of your own.
_base_ = "../yolov5_s.py"
