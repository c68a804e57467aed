# A lighter reading of X: the widths of YOLOv5's official P2 model.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(
    backbone=dict(out_indices=(1, 2, 3, 4)),
    neck=dict(reduce=(512, 256, 128), top_down=(512, 256, 128), bottom_up=(1024, 512, 256)),
)
