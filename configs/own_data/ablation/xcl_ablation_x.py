# The model of xcl_ablation_x_kitti, for data of your own.
_base_ = "xcl_ablation_base.py"

model = dict(
    backbone=dict(out_indices=(1, 2, 3, 4)),
    neck=dict(reduce=(512, 512, 256), top_down=(512, 512, 256), bottom_up=(1024, 512, 256)),
)
