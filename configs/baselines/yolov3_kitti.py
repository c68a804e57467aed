# Not in XCL's table 3; here so that every architecture has both data sets.
_base_ = ["../_base_/models/yolov3.py", "../_base_/datasets/kitti.py", "../_base_/schedules/yolov3.py"]

model = dict(num_classes=2)
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
