# L: MPDIoU in place of GIoU.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")))
