# A rival in MAO's table 1, on MAO's schedule and at the size that its FPS there suggests.
_base_ = ["../_base_/models/yolov3.py", "../_base_/datasets/voc.py", "../_base_/schedules/mao.py"]

model = dict(num_classes=20)
size = copied_size = (416, 416)
# YOLOv5's rate and clipping are meant for a much smaller loss.
optim_wrapper = dict(optimizer=dict(lr=1e-3), nominal_batch=None, clip_grad=dict(max_norm=35))

train_dataloader = val_dataloader = dict(dataset=dict(data=_base_.data, size=size))
_base_.test_dataloader.dataset.pipeline[1].size = size
