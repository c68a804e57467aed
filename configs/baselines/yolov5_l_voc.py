# The large model, on MAO's schedule.
_base_ = "yolov5_s_voc.py"

model = dict(widen_factor=1.0, deepen_factor=1.0)
