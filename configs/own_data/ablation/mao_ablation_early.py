# The model of mao_ablation_early_voc, for data of your own.
_base_ = "../yolov5_s.py"

model = dict(backbone=dict(out_indices=(1, 2, 4), last_stride=1))
