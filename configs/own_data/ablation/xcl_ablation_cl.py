# The model of xcl_ablation_cl_kitti, for data of your own.
_base_ = "xcl_ablation_c.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")))
