# YOLOv8s as in MMYOLO.
model = dict(
    type="CanvasDetector",
    widen_factor=0.5,
    deepen_factor=0.33,
    backbone=dict(type="YOLOv8CSPDarknet", widen_factor=None, deepen_factor=None),
    neck=dict(
        type="YOLOv8PAFPN",
        in_channels=(256, 512, 1024),
        out_channels=(256, 512, 1024),
        widen_factor=None,
        deepen_factor=None,
    ),
    bbox_head=dict(type="YOLOv8CanvasHead", num_classes=None, in_channels=None, strides=None),
    train_cfg=dict(
        assigner=dict(
            type="BatchTaskAlignedAssigner",
            num_classes=None,
            topk=10,
            alpha=0.5,
            beta=6,
            eps=1e-9,
            use_ciou=True,
        )
    ),
    test_cfg=dict(score_thr=0.001, iou_thr=0.7),
)
pretrained = "coco"
