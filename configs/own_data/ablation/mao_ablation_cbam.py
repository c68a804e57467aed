# The model of mao_ablation_cbam_voc, for data of your own.
_base_ = "../mao_yolov5_s.py"

model = dict(
    backbone=dict(final_attention=dict(type="CBAMBlock")), neck=dict(attention=dict(type="CBAMBlock"))
)
