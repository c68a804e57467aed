# YOLOv5s on a canvas that is spent where the camera's small objects are. See docs/focus.md.
_base_ = ["../_base_/models/yolov5.py", "../_base_/datasets/kitti.py", "../_base_/schedules/focus.py"]

focus = dict(strength=0.5, boost=0.15, stretch=0.75)
size = (672, 64)  # distant people are narrow, so columns are worth more than rows
model = dict(
    num_classes=2,
    backbone=dict(last_stage=None),  # left out if a side of the canvas is under 128 pixels
    bbox_head=dict(obj_weight=2, loss_bbox=dict(iou_mode="ciou")),
)
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
augment = dict(unbent=0.15)  # so that tiles and other cameras' images are not new to it
