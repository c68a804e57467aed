# mmdet's recipe for SSD on VOC, at half its batch. Zoom and shift stand in for its padding and cropping.
_base_ = "yolov3.py"

train_cfg = dict(max_epochs=240)
train_dataloader = dict(batch_size=32)
default_hooks = dict(param_scheduler=dict(milestones=(2 / 3, 5 / 6), warmup_epochs=2))
