# Earlier extraction alone: predictions at strides 4, 8 and 16.
_base_ = "../../baselines/yolov5_s_voc.py"

model = dict(backbone=dict(out_indices=(1, 2, 4), last_stride=1))
