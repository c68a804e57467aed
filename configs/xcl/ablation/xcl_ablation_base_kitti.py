# Table 4, first row: YOLOv5s with GIoU.
_base_ = "../../baselines/yolov5_s_kitti.py"
