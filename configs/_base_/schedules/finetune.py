# Fine-tuning on little data: short steps keep what the pretrained layers know, and the head gets long ones.
_base_ = "../runtime.py"

train_cfg = dict(max_epochs=None)  # 36, and up to 100 on few images
train_dataloader = dict(batch_size=8)
optim_wrapper = dict(
    optimizer=dict(type="AdamW", lr=None, weight_decay=0.05),  # 2e-4, or 2e-3 from random weights
    head_lr_factor=None,  # 40, or 4 from random weights
    clip_grad=dict(max_norm=10),
)
default_hooks = dict(
    param_scheduler=dict(type="ScheduleHook", decay="linear", final_factor=0.2, warmup_epochs=3),
    # Over 100 steps, or an eighth of a short run. On little data, a quarter is the pretrained weights.
    ema=dict(type="AverageWeightsHook", momentum=None, ramp=1, start_share=None),
    freeze=dict(type="FreezeBackboneHook", share=1, stages=1),
    statistics=dict(type="FreezeStatisticsHook"),
)
augment = dict(mosaic=1.0, plain_share=0.25, scale=0.5, translate=0.1, flip=0.5, hsv=(0.015, 0.7, 0.4))
