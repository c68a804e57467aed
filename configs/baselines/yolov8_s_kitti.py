# A rival in XCL's table 3.
_base_ = ["../_base_/models/yolov8.py", "../_base_/datasets/kitti.py", "../_base_/schedules/yolov8.py"]

model = dict(num_classes=2)
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
