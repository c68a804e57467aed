# X: a fourth level at stride 4. This wide neck also adds capacity at stride 8.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(
    backbone=dict(out_indices=(1, 2, 3, 4)),
    neck=dict(reduce=(512, 512, 256), top_down=(512, 512, 256), bottom_up=(1024, 512, 256)),
)
