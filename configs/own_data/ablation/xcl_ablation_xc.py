# The model of xcl_ablation_xc_kitti, for data of your own.
_base_ = "xcl_ablation_x.py"

model = dict(backbone=dict(attention=dict(type="CBAMBlock")))
