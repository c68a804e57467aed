# A rival in MAO's table 1, on MAO's schedule.
_base_ = ["../_base_/models/ssd300.py", "../_base_/datasets/voc.py", "../_base_/schedules/mao.py"]

model = dict(num_classes=20)
size = copied_size = (300, 300)
size_divisor = 1
# SSD's own rate, for a loss that is a mean and a network without batch norm.
optim_wrapper = dict(optimizer=dict(lr=1e-3), nominal_batch=None, clip_grad=dict(max_norm=35))

train_dataloader = val_dataloader = dict(dataset=dict(data=_base_.data, size=size))
_base_.test_dataloader.dataset.pipeline[1].size = size
