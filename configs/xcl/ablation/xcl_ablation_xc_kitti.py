# X, with CBAM.
_base_ = "xcl_ablation_x_kitti.py"

model = dict(backbone=dict(attention=dict(type="CBAMBlock")))
