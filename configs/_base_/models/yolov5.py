# YOLOv5s v6. What is None in a part is filled in by the detector, so each fact is set once.
model = dict(
    type="CanvasDetector",
    widen_factor=0.5,
    deepen_factor=0.33,
    backbone=dict(type="CSPBackbone", widen_factor=None, deepen_factor=None),
    neck=dict(type="PANNeck", in_channels=None, widen_factor=None, deepen_factor=None),
    bbox_head=dict(
        type="YOLOv5CanvasHead",
        num_classes=None,
        in_channels=None,
        strides=None,
        anchors=None,  # COCO's, unless they fit the data badly
        loss_bbox=dict(type="BoxLoss", iou_mode="giou"),  # as in both papers' baselines
    ),
    test_cfg=dict(score_thr=0.001, iou_thr=0.6, nms_pre=30000, max_per_img=300, multi_label=True),
)
pretrained = "coco"
