# The model of mao_yolov5_s_voc, for data of your own.
_base_ = "yolov5_s.py"

model = dict(
    # Earlier extraction: predictions at strides 4, 8 and 16. SE follows SPPF ...
    backbone=dict(out_indices=(1, 2, 4), last_stride=1, final_attention=dict(type="SEBlock")),
    # ... and each bottleneck of the neck. Context from the coarser levels joins the finest.
    neck=dict(attention=dict(type="SEBlock"), fusion=dict(type="ContextFusion")),
)
