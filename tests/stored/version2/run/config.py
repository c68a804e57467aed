model = dict(
    type='CanvasDetector',
    widen_factor=0.03125,
    deepen_factor=0.1,
    backbone=dict(type='CSPBackbone', widen_factor=None, deepen_factor=None),
    neck=dict(type='PANNeck', in_channels=None, widen_factor=None, deepen_factor=None),
    bbox_head=dict(
        type='YOLOv5CanvasHead',
        num_classes=None,
        in_channels=None,
        strides=None,
        anchors=[
            [[2.3, 5.7], [3.6, 8.5], [9.2, 5.7]],
            [[5.4, 12.8], [11.0, 7.0], [6.8, 16.4]],
            [[15.3, 9.4], [21.7, 13.6], [25.2, 15.6]],
        ],
        loss_bbox=dict(type='BoxLoss', iou_mode='giou'),
    ),
    test_cfg=dict(score_thr=0.001, iou_thr=0.6, nms_pre=30000, max_per_img=300, multi_label=True),
    num_classes=2,
)
pretrained = 'none'
val_dataloader = dict(
    batch_size=8,
    sampler=dict(type='DefaultSampler', shuffle=False),
    dataset=dict(
        type='CanvasDataset',
        split='val',
        test_mode=True,
        pipeline=[
            dict(type='LoadCanvas'),
            dict(type='mmdet.LoadAnnotations'),
            dict(
                type='mmdet.PackDetInputs',
                meta_keys=('img_id', 'img_path', 'ori_shape', 'img_shape', 'placement'),
            ),
        ],
        data=dict(root='/tmp/scenes', preset='kitti', ignored='background', cache_gb=1.5),
        size=(96, 64),
        focus=None,
        cache_gb=6.437301635742188e-05,
    ),
    num_workers=0,
)
test_dataloader = dict(
    batch_size=8,
    sampler=dict(type='DefaultSampler', shuffle=False),
    dataset=dict(
        type='LabelledDataset',
        split='test',
        test_mode=True,
        pipeline=[
            dict(type='LoadImageFromFile'),
            dict(type='ToCanvas', size=(96, 64), focus=None),
            dict(type='mmdet.LoadAnnotations'),
            dict(
                type='mmdet.PackDetInputs',
                meta_keys=('img_id', 'img_path', 'ori_shape', 'img_shape', 'placement'),
            ),
        ],
        data=dict(root='/tmp/scenes', preset='kitti', ignored='background', cache_gb=1.5),
    ),
    num_workers=0,
)
val_evaluator = dict(type='ProtocolMetric')
test_evaluator = dict(type='ProtocolMetric')
data = dict(root='/tmp/scenes', preset='kitti', ignored='background', cache_gb=1.5)
copied_data = dict(root='/tmp/scenes', preset='kitti', ignored='background', cache_gb=1.5)
size = (96, 64)
copied_size = (96, 64)
custom_imports = dict(imports=['mao_yolo.register'])
default_scope = 'mmyolo'
runner_type = 'ResolvingRunner'
work_dir = None
device = None
launcher = 'none'
precision = 'auto'
sync_bn = None
load_from = None
resume = False
randomness = dict(seed=0, deterministic=False)
env_cfg = dict(cudnn_benchmark=True, mp_cfg=dict(opencv_num_threads=1))
size_divisor = 32
size_follows_data = False
focus = dict(strength=0)
train_dataloader = dict(
    sampler=dict(type='EpochSampler'),
    collate_fn=dict(type='canvas_collate'),
    drop_last=True,
    dataset=dict(
        type='CanvasDataset',
        split='train',
        pipeline=[
            dict(
                type='FusedAugmentation',
                augment=dict(
                    mosaic=1.0,
                    scale=0.5,
                    translate=0.1,
                    flip=0.5,
                    hsv=(0.015, 0.7, 0.4),
                    effects=0.01,
                ),
            ),
            dict(type='PackCanvas'),
        ],
        data=dict(root='/tmp/scenes', preset='kitti', ignored='background', cache_gb=1.5),
        size=(96, 64),
        focus=None,
        cache_gb=1.4999356269836426,
    ),
    batch_size=4,
    num_workers=0,
)
optim_wrapper = dict(
    constructor='GroupedOptimWrapperConstructor',
    optimizer=dict(type='SGD', lr=0.01, momentum=0.937, nesterov=True, weight_decay=0.0005),
    nominal_batch=64,
    clip_grad=dict(max_norm=10),
    batch_size_per_gpu=4,
    type='OptimWrapper',
)
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=6, val_interval=2)
val_cfg = dict(type='ValLoop')
test_cfg = dict(type='TestLoop')
default_hooks = dict(
    logger=dict(type='LoggerHook', interval=50),
    checkpoint=dict(type='CheckpointHook', interval=-1, save_last=False),
    visualization=dict(type='mmdet.DetVisualizationHook'),
    check_config=dict(type='CheckConfigHook'),
    pretrained=dict(type='PretrainedHook'),
    box_cap=dict(type='BoxCapHook'),
    history=dict(type='HistoryHook'),
    save=dict(type='SaveHook'),
    checkpoint_format=dict(type='CheckpointFormatHook'),
    param_scheduler=dict(type='ScheduleHook', decay='linear', final_factor=0.01, warmup_epochs=3),
    ema=dict(type='AverageWeightsHook'),
)
custom_hooks = []
log_level = 'INFO'
visualizer = dict(type='mmdet.DetLocalVisualizer', vis_backends=[dict(type='LocalVisBackend')])
augment = dict(mosaic=1.0, scale=0.5, translate=0.1, flip=0.5, hsv=(0.015, 0.7, 0.4), effects=0.01)
copied_augment = dict(mosaic=1.0, scale=0.5, translate=0.1, flip=0.5, hsv=(0.015, 0.7, 0.4), effects=0.01)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.5, by_epoch=False, end=2),
    dict(type='LinearMomentum', start_factor=0.8537886872998933, by_epoch=False, end=2),
    dict(type='LinearLR', start_factor=1, end_factor=0.01, by_epoch=False),
]
derived = {
    'model.bbox_head.anchors': [
        [[2.3, 5.7], [3.6, 8.5], [9.2, 5.7]],
        [[5.4, 12.8], [11.0, 7.0], [6.8, 16.4]],
        [[15.3, 9.4], [21.7, 13.6], [25.2, 15.6]],
    ],
    'train_cfg.val_interval': 2,
    'param_scheduler': [
        dict(type='LinearLR', start_factor=0.5, by_epoch=False, end=2),
        dict(type='LinearMomentum', start_factor=0.8537886872998933, by_epoch=False, end=2),
        dict(type='LinearLR', start_factor=1, end_factor=0.01, by_epoch=False),
    ],
    'optim_wrapper.type': 'OptimWrapper',
    'train_dataloader.num_workers': 0,
    'val_dataloader.num_workers': 0,
    'test_dataloader.num_workers': 0,
}
provenance = dict(
    overrides={
        'model.widen_factor': 0.03125,
        'model.deepen_factor': 0.1,
        'data.root': '/tmp/scenes',
        'size': [96, 64],
        'work_dir': '/tmp/run',
        'train_cfg.max_epochs': 6,
        'train_dataloader.batch_size': 4,
        'pretrained': 'none',
    },
    classes=('Person', 'Car'),
    labels_checksum='9fc97e43c9d21c9b',
)
