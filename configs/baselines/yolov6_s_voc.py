# Not in MAO's table 1, so on its own recipe.
_base_ = ["../_base_/models/yolov6.py", "../_base_/datasets/voc.py", "../_base_/schedules/yolov6.py"]

model = dict(num_classes=20)
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
