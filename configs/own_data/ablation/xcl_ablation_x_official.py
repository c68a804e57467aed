# The model of xcl_ablation_x_official_kitti, for data of your own.
_base_ = "xcl_ablation_base.py"

model = dict(
    backbone=dict(out_indices=(1, 2, 3, 4)),
    neck=dict(reduce=(512, 256, 128), top_down=(512, 256, 128), bottom_up=(1024, 512, 256)),
)
