augment = dict(
    effects=0.01,
    flip=0.5,
    hsv=(
        0.015,
        0.7,
        0.4,
    ),
    mosaic=1.0,
    scale=0.5,
    translate=0.1)
custom_hooks = []
custom_imports = dict(imports=[
    'mao_yolo.register',
])
data = dict(cache_gb=1.5, preset='kitti', root='/tmp/scenes')
default_hooks = dict(
    ema=dict(type='AverageWeightsHook'),
    logger=dict(interval=50, type='LoggerHook'),
    param_scheduler=dict(
        decay='linear',
        final_factor=0.01,
        type='ScheduleHook',
        warmup_epochs=3))
default_scope = 'mmyolo'
device = None
env_cfg = dict(cudnn_benchmark=True, mp_cfg=dict(opencv_num_threads=1))
focus = dict(strength=0)
launcher = 'none'
log_level = 'INFO'
model = dict(
    backbone=dict(deepen_factor=None, type='CSPBackbone', widen_factor=None),
    bbox_head=dict(
        anchors=None,
        in_channels=None,
        loss_bbox=dict(iou_mode='giou', type='BoxLoss'),
        num_classes=None,
        strides=None,
        type='YOLOv5CanvasHead'),
    deepen_factor=0.33,
    neck=dict(
        deepen_factor=None,
        in_channels=None,
        type='PANNeck',
        widen_factor=None),
    num_classes=2,
    test_cfg=dict(
        iou_thr=0.6,
        max_per_img=300,
        multi_label=True,
        nms_pre=30000,
        score_thr=0.001),
    type='CanvasDetector',
    widen_factor=0.03125)
optim_wrapper = dict(
    clip_grad=dict(max_norm=10),
    nominal_batch=64,
    optimizer=dict(
        lr=0.01,
        momentum=0.937,
        nesterov=True,
        type='SGD',
        weight_decay=0.0005))
precision = 'float32'
pretrained = 'none'
randomness = dict(deterministic=False, seed=0)
size = (
    128,
    64,
)
size_divisor = 32
size_follows_data = False
sync_bn = False
train_cfg = dict(max_epochs=8, val_interval=2)
train_dataloader = dict(batch_size=4, num_workers=None)
val_dataloader = dict(batch_size=8, num_workers=None)
visualizer = dict(
    type='Visualizer', vis_backends=[
        dict(type='LocalVisBackend'),
    ])
work_dir = None
