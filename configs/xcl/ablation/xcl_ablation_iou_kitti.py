# A control for L: on small objects, MPDIoU is nearly the plain IoU.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="iou")))
