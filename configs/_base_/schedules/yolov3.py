# mmdet's recipe for YOLOv3, with one GPU's batch. Zoom and shift stand in for its padding and cropping.
_base_ = "../runtime.py"

train_cfg = dict(max_epochs=273)
train_dataloader = dict(batch_size=8)
optim_wrapper = dict(
    optimizer=dict(type="SGD", lr=1e-3, momentum=0.9, weight_decay=5e-4), clip_grad=dict(max_norm=35)
)
default_hooks = dict(
    param_scheduler=dict(
        type="ScheduleHook", decay="steps", milestones=(0.8, 0.9), warmup_epochs=1, warmup_momentum=0.9
    )
)
augment = copied_augment = dict(scale=0.5, translate=0.2, flip=0.5, hsv=(0.05, 0.5, 0.3))

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
param_scheduler = [
    dict(type="LinearLR", start_factor=0.001, end=1, convert_to_iter_based=True),
    dict(type="MultiStepLR", milestones=[218, 246]),
]
derived = dict(param_scheduler=param_scheduler)
