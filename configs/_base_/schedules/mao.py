# MAO, section 5.3: 150 epochs of SGD with mosaic, the first 50 with the backbone frozen.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=150)
train_dataloader = dict(batch_size=16)
default_hooks = dict(
    param_scheduler=dict(decay="cosine"),
    freeze=dict(type="FreezeBackboneHook", share=1 / 3),
)
augment = dict(plain_share=0.3)
