# MAO-YOLOv5 (Electronics 12(7):1515, 2023): YOLOv5s with three changes.
_base_ = "../baselines/yolov5_s_voc.py"

model = dict(
    # Earlier extraction: predictions at strides 4, 8 and 16. SE follows SPPF ...
    backbone=dict(out_indices=(1, 2, 4), last_stride=1, final_attention=dict(type="SEBlock")),
    # ... and each bottleneck of the neck. Context from the coarser levels joins the finest.
    neck=dict(attention=dict(type="SEBlock"), fusion=dict(type="ContextFusion")),
)
