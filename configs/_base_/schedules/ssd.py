# mmdet's recipe for SSD on VOC, at half its batch. Zoom and shift stand in for its padding and cropping.
_base_ = "yolov3.py"

train_cfg = dict(max_epochs=240)
train_dataloader = dict(batch_size=32)
default_hooks = dict(param_scheduler=dict(milestones=(2 / 3, 5 / 6), warmup_epochs=2))

# The same under the usual keys, for a plain Runner.
param_scheduler = [
    dict(type="LinearLR", start_factor=0.001, end=2, convert_to_iter_based=True),
    dict(type="MultiStepLR", milestones=[160, 200]),
]
derived = dict(param_scheduler=param_scheduler)
