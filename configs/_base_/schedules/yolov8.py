# MMYOLO's recipe for YOLOv8s, with one GPU's batch.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=500)
train_dataloader = dict(batch_size=16)
augment = copied_augment = dict(plain_share=10 / 500)

# The same under the usual keys, for a plain Runner.
_base_.train_dataloader.dataset.pipeline[0].augment.update(augment)
optim_wrapper = dict(batch_size_per_gpu=16)
