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
augment = copied_augment = dict(
    mosaic=1.0, scale=0.5, translate=0.1, flip=0.5, hsv=(0.015, 0.7, 0.4), effects=0.01
)

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
optim_wrapper["batch_size_per_gpu"] = 20
param_scheduler = [
    dict(type="LinearLR", start_factor=0.001, end=3, convert_to_iter_based=True),
    dict(type="LinearMomentum", start_factor=0.8 / 0.937, end=3, convert_to_iter_based=True),
    dict(type="LinearLR", start_factor=1, end_factor=0.01, by_epoch=False),
]
derived = dict(param_scheduler=param_scheduler)
