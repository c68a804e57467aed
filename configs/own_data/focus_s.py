# YOLOv5s on a canvas that is spent where the camera's small objects are. See docs/focus.md.
_base_ = "yolov5_s.py"

focus = dict(strength=0.5, boost=0.15, stretch=0.75)
long_side = 672
model = dict(
    backbone=dict(last_stage=None),  # left out if a side of the canvas is under 128 pixels
    bbox_head=dict(obj_weight=2, loss_bbox=dict(iou_mode="ciou")),
)
augment = dict(grafts=4, unbent=0.15)  # the latter so that tiles and other cameras' images are not new to it
