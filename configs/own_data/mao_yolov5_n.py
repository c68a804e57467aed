# The model of mao_yolov5_n_voc, for data of your own.
_base_ = "mao_yolov5_s.py"

model = dict(widen_factor=0.25)
