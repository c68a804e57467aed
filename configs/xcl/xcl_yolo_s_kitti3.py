# Car, Pedestrian and Cyclist, scored by KITTI's official protocol.
_base_ = "xcl_yolo_s_kitti.py"

data = dict(preset="kitti3")
