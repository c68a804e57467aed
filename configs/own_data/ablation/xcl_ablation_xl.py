# The model of xcl_ablation_xl_kitti, for data of your own.
_base_ = "xcl_ablation_x.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")))
