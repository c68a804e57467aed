# C, with MPDIoU.
_base_ = "xcl_ablation_c_kitti.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")))
