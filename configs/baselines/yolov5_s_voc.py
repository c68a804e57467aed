# MAO's baseline.
_base_ = ["../_base_/models/yolov5.py", "../_base_/datasets/voc.py", "../_base_/schedules/mao.py"]

model = dict(num_classes=20)
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
