# A rival in XCL's table 3, on the others' canvas: letterboxed into 300x300, a frame is 91 pixels high.
_base_ = ["../_base_/models/ssd300.py", "../_base_/datasets/kitti.py", "../_base_/schedules/ssd.py"]

# SSD's smaller default boxes, from its COCO setting.
model = dict(num_classes=2, bbox_head=dict(anchor_sizes=(21, 45, 99, 153, 207, 261, 315)))
train_dataloader = dict(dataset=dict(data=_base_.data, size=_base_.size))
