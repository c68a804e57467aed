# The model of xcl_attention_cca_kitti, for data of your own.
_base_ = "../yolov5_s.py"

model = dict(backbone=dict(attention=dict(type="CrissCrossBlock")))
