# A rival in XCL's table 3, on the others' canvas: letterboxed into 300x300, a frame is 91 pixels high.
_base_ = ["../_base_/models/ssd300.py", "../_base_/datasets/kitti.py", "../_base_/schedules/ssd.py"]

# SSD's smaller default boxes, from its COCO setting.
model = dict(bbox_head=dict(anchor_sizes=(21, 45, 99, 153, 207, 261, 315)))
