# Table 4, last row: all three changes.
_base_ = "../xcl_yolo_s_kitti.py"
