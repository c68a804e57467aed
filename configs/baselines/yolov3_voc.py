# A rival in MAO's table 1, on MAO's schedule and at the size that its FPS there suggests.
_base_ = ["../_base_/models/yolov3.py", "../_base_/datasets/voc.py", "../_base_/schedules/mao.py"]

size = (416, 416)
# YOLOv5's rate and clipping are meant for a much smaller loss.
optim_wrapper = dict(optimizer=dict(lr=1e-3), nominal_batch=None, clip_grad=dict(max_norm=35))
