# MMYOLO's recipe for YOLOv8s, with one GPU's batch.
_base_ = "yolov5.py"

train_cfg = dict(max_epochs=500)
train_dataloader = dict(batch_size=16)
augment = dict(plain_share=10 / 500)
