# YOLOv4 as in Darknet's yolov4.cfg, whose settings are the head's defaults.
model = dict(
    type="CanvasDetector",
    widen_factor=1.0,
    deepen_factor=1.0,
    backbone=dict(type="CSPDarknet53", widen_factor=None, deepen_factor=None),
    neck=dict(type="YOLOv4PAN", in_channels=None),
    bbox_head=dict(type="YOLOv4Head", num_classes=None, in_channels=None, strides=None),
    test_cfg=dict(score_thr=0.001, iou_thr=0.45),
)
pretrained = "coco"
