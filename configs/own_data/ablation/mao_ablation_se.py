# The model of mao_ablation_se_voc, for data of your own.
_base_ = "../yolov5_s.py"

model = dict(backbone=dict(final_attention=dict(type="SEBlock")), neck=dict(attention=dict(type="SEBlock")))
