# The model of xcl_ablation_c_kitti, for data of your own.
_base_ = "xcl_ablation_base.py"

model = dict(backbone=dict(attention=dict(type="CBAMBlock")))
