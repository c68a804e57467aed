# The model of mao_ablation_fusion_voc, for data of your own.
_base_ = "../yolov5_s.py"

model = dict(neck=dict(fusion=dict(type="ContextFusion")))
