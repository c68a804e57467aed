# Context fusion alone.
_base_ = "../../baselines/yolov5_s_voc.py"

model = dict(neck=dict(fusion=dict(type="ContextFusion")))
