# The model of xcl_ablation_x_branch_kitti, for data of your own.
_base_ = "xcl_ablation_x_official.py"

model = dict(neck=dict(bottom_up=(1024, 512)))
