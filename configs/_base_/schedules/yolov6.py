# MMYOLO's recipe for YOLOv6s, with one GPU's batch.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=400)
train_dataloader = dict(batch_size=32)
optim_wrapper = dict(nominal_batch=None, clip_grad=None)
default_hooks = dict(param_scheduler=dict(decay="cosine"))
augment = copied_augment = dict(plain_share=15 / 400, effects=0)

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
param_scheduler = [
    *_base_.param_scheduler[:-1],
    dict(type="CosineAnnealingLR", eta_min_ratio=0.01, by_epoch=False),
]
derived = dict(param_scheduler=param_scheduler)
