# At a width and batch size that a CPU can train.
_base_ = "xcl_yolo_s_kitti.py"

model = dict(widen_factor=0.25)
train_dataloader = dict(batch_size=8)
optim_wrapper = dict(batch_size_per_gpu=8)
