# A rival in XCL's table 3.
_base_ = ["../_base_/models/yolov6.py", "../_base_/datasets/kitti.py", "../_base_/schedules/yolov6.py"]
