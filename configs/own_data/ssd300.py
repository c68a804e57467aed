# The model of ssd300_kitti, for data of your own.
_base_ = ["../_base_/models/ssd300.py", "../_base_/own_data.py"]

# SSD's smaller default boxes, from its COCO setting.
model = dict(bbox_head=dict(anchor_sizes=(21, 45, 99, 153, 207, 261, 315)))
