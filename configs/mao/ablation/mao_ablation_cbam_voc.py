# All of MAO-YOLOv5, with the "mixed attention" of its title in place of SE.
_base_ = "../mao_yolov5_s_voc.py"

model = dict(
    backbone=dict(final_attention=dict(type="CBAMBlock")), neck=dict(attention=dict(type="CBAMBlock"))
)
