# C: CBAM in the backbone's bottlenecks.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(backbone=dict(attention=dict(type="CBAMBlock")))
