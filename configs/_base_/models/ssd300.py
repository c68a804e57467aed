# SSD300 as in mmdet, on torchvision's VGG16 and so with its normalisation. Its losses are means.
model = dict(
    type="CanvasDetector",
    widen_factor=1.0,
    deepen_factor=1.0,
    data_preprocessor=dict(
        type="CanvasPreprocessor", mean=(123.675, 116.28, 103.53), std=(58.395, 57.12, 57.375)
    ),
    backbone=dict(type="VGG16", widen_factor=None, deepen_factor=None),
    neck=dict(type="SSDExtraLayers", in_channels=None, widen_factor=None),
    bbox_head=dict(
        type="SSDCanvasHead",
        num_classes=None,
        in_channels=None,
        anchor_sizes=(30, 60, 111, 162, 213, 264, 315),
    ),
    train_cfg=dict(
        assigner=dict(type="mmdet.MaxIoUAssigner", pos_iou_thr=0.5, neg_iou_thr=0.5, gt_max_assign_all=False),
        neg_pos_ratio=3,
        smoothl1_beta=1.0,
        allowed_border=-1,
        pos_weight=-1,
    ),
    test_cfg=dict(score_thr=0.01, iou_thr=0.45, max_per_img=200),
)
pretrained = "coco"  # for SSD, VGG16 trained on ImageNet
