# MMYOLO's recipe for YOLOv6s, with one GPU's batch.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=400)
train_dataloader = dict(batch_size=32)
optim_wrapper = dict(nominal_batch=None, clip_grad=None)
default_hooks = dict(param_scheduler=dict(decay="cosine"))
augment = dict(plain_share=15 / 400, effects=0)
