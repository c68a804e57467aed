# YOLOv6s as in MMYOLO, in its training form of three branches a block. Its losses are means.
model = dict(
    type="CanvasDetector",
    widen_factor=0.5,
    deepen_factor=0.33,
    backbone=dict(type="EfficientRep", widen_factor=None, deepen_factor=None),
    neck=dict(
        type="YOLOv6RepPAFPN",
        in_channels=(256, 512, 1024),
        out_channels=(128, 256, 512),
        widen_factor=None,
        deepen_factor=None,
    ),
    bbox_head=dict(type="YOLOv6CanvasHead", num_classes=None, in_channels=None, strides=None),
    train_cfg=dict(
        initial_epoch=4,
        initial_assigner=dict(type="BatchATSSAssigner", num_classes=None, topk=9),
        assigner=dict(type="BatchTaskAlignedAssigner", num_classes=None, topk=13, alpha=1, beta=6),
    ),
    test_cfg=dict(score_thr=0.001, iou_thr=0.65),
)
pretrained = "coco"
