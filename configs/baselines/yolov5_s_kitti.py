# XCL's baseline.
_base_ = ["../_base_/models/yolov5.py", "../_base_/datasets/kitti.py", "../_base_/schedules/yolov5.py"]
