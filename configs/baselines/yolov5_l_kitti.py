# A rival in XCL's table 3.
_base_ = "yolov5_s_kitti.py"

model = dict(widen_factor=1.0, deepen_factor=1.0)
