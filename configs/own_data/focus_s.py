# YOLOv5s on a canvas that is spent where the camera's small objects are. See docs/focus.md.
_base_ = "yolov5_s.py"

focus = dict(detail=1, strength=0.5, floor=0.35, blur=0.07, boost=0.15, stretch=0.75)
long_side = None  # it follows from the labels, and from `focus.detail`: more is slower and more accurate
model = dict(
    backbone=dict(last_stage=None),  # left out if the objects are small, or the canvas is low
    bbox_head=dict(obj_weight=2, loss_bbox=dict(iou_mode="ciou")),
    test_cfg=dict(vote_iou=0.7),
)
augment = dict(grafts=4, unbent=0.15, misaim=0.15)  # the last two prepare for other views
