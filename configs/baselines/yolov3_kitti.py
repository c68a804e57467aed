# Not in XCL's table 3; here so that every architecture has both data sets.
_base_ = ["../_base_/models/yolov3.py", "../_base_/datasets/kitti.py", "../_base_/schedules/yolov3.py"]
