_base_ = "../baselines/yolov5_n_kitti.py"

focus = dict()
