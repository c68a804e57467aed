# SE alone, after SPPF and in each bottleneck of the neck.
_base_ = "../../baselines/yolov5_s_voc.py"

model = dict(backbone=dict(final_attention=dict(type="SEBlock")), neck=dict(attention=dict(type="SEBlock")))
