# YOLOv5's own recipe, for XCL, which states only its batch size.
_base_ = "../runtime.py"

train_cfg = dict(max_epochs=100)
train_dataloader = dict(batch_size=20)
optim_wrapper = dict(
    optimizer=dict(type="SGD", lr=0.01, momentum=0.937, nesterov=True, weight_decay=5e-4),
    nominal_batch=64,
    clip_grad=dict(max_norm=10),
)
default_hooks = dict(
    param_scheduler=dict(type="ScheduleHook", decay="linear", final_factor=0.01, warmup_epochs=3),
    ema=dict(type="AverageWeightsHook"),
)
augment = dict(mosaic=1.0, scale=0.5, translate=0.1, flip=0.5, hsv=(0.015, 0.7, 0.4), effects=0.01)
