# Table 2: Shuffle Attention ("SA-Net") in the backbone's bottlenecks.
_base_ = "../../baselines/yolov5_s_kitti.py"

model = dict(backbone=dict(attention=dict(type="ShuffleAttentionBlock")))
