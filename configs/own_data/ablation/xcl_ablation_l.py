# The model of xcl_ablation_l_kitti, for data of your own.
_base_ = "xcl_ablation_base.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")))
