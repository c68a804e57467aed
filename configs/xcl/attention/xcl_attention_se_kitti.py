# Table 2: Squeeze-and-Excitation in the backbone's bottlenecks.
_base_ = "../../baselines/yolov5_s_kitti.py"

model = dict(backbone=dict(attention=dict(type="SEBlock")))
