# The model of xcl_ablation_xcl_kitti, for data of your own.
_base_ = "../xcl_yolo_s.py"
