# Darknet's yolov4.cfg, whose 500,500 batches of 64 are some 270 epochs of COCO.
_base_ = "../runtime.py"

train_cfg = dict(max_epochs=270)
train_dataloader = dict(batch_size=16)
# Darknet divides its rate by the batch size, and multiplies its decay by it.
optim_wrapper = dict(
    optimizer=dict(type="SGD", lr=0.0013 / 64, momentum=0.949, weight_decay=5e-4 * 64), nominal_batch=64
)
default_hooks = dict(
    param_scheduler=dict(
        type="ScheduleHook", decay="steps", milestones=(0.8, 0.9), warmup_epochs=1, warmup_momentum=0.949
    )
)
augment = copied_augment = dict(mosaic=0.5, scale=0.4, translate=0.15, flip=0.5, hsv=(0.1, 0.5, 0.5))

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
optim_wrapper["batch_size_per_gpu"] = 16
param_scheduler = [
    dict(type="LinearLR", start_factor=0.001, end=1, convert_to_iter_based=True),
    dict(type="MultiStepLR", milestones=[216, 243]),
]
derived = dict(param_scheduler=param_scheduler)
