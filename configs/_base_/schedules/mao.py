# MAO, section 5.3: 150 epochs of SGD with mosaic, the first 50 with the backbone frozen.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=150)
train_dataloader = dict(batch_size=16)
default_hooks = dict(
    param_scheduler=dict(decay="cosine"),
    freeze=dict(type="FreezeBackboneHook", share=1 / 3),
)
augment = copied_augment = dict(plain_share=0.3)

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
optim_wrapper = dict(batch_size_per_gpu=16)
find_unused_parameters = True
param_scheduler = [
    *_base_.param_scheduler[:-1],
    dict(type="CosineAnnealingLR", eta_min_ratio=0.01, by_epoch=False),
]
derived = dict(param_scheduler=param_scheduler)
