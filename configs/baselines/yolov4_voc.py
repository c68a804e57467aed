# Not in MAO's table 1, so on its own recipe and at its usual size.
_base_ = ["../_base_/models/yolov4.py", "../_base_/datasets/voc.py", "../_base_/schedules/yolov4.py"]

model = dict(num_classes=20)
size = copied_size = (608, 608)

train_dataloader = val_dataloader = dict(dataset=dict(data=_base_.data, size=size))
_base_.test_dataloader.dataset.pipeline[1].size = size
