# Car, Pedestrian and Cyclist, scored by KITTI's official protocol.
_base_ = "yolov5_s_kitti.py"

data = dict(preset="kitti3")
