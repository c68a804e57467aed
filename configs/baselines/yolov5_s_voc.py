# MAO's baseline.
_base_ = ["../_base_/models/yolov5.py", "../_base_/datasets/voc.py", "../_base_/schedules/mao.py"]
