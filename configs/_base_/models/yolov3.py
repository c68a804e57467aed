# YOLOv3 as in mmdet. Its losses are sums over the batch.
model = dict(
    type="CanvasDetector",
    widen_factor=1.0,
    deepen_factor=1.0,
    backbone=dict(type="Darknet53", widen_factor=None, deepen_factor=None),
    neck=dict(type="YOLOv3FPN", in_channels=None),
    bbox_head=dict(
        type="YOLOv3CanvasHead",
        num_classes=None,
        in_channels=None,
        strides=None,
        anchors=[
            [(116, 90), (156, 198), (373, 326)],
            [(30, 61), (62, 45), (59, 119)],
            [(10, 13), (16, 30), (33, 23)],
        ],
        loss_cls=dict(type="mmdet.CrossEntropyLoss", use_sigmoid=True, reduction="sum"),
        loss_conf=dict(type="mmdet.CrossEntropyLoss", use_sigmoid=True, reduction="sum"),
        loss_xy=dict(type="mmdet.CrossEntropyLoss", use_sigmoid=True, reduction="sum", loss_weight=2.0),
        loss_wh=dict(type="mmdet.MSELoss", reduction="sum", loss_weight=2.0),
    ),
    train_cfg=dict(assigner=dict(type="mmdet.GridAssigner", pos_iou_thr=0.5, neg_iou_thr=0.5)),
    test_cfg=dict(score_thr=0.001, iou_thr=0.45),
)
pretrained = "coco"
