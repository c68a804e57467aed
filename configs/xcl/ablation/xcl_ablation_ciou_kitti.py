# A control for L: CIoU, which YOLOv5 itself uses.
_base_ = "xcl_ablation_base_kitti.py"

model = dict(bbox_head=dict(loss_bbox=dict(iou_mode="ciou")))
