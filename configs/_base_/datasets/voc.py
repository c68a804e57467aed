# Trains on trainval, of 2007 and 2012 where both are present, and is scored on the 2007 test set.
_base_ = "evaluation.py"

# As in YOLOv5 and so in the papers, difficult objects are trained on as background.
data = copied_data = dict(root="data/voc", preset="voc", ignored="background", cache_gb=1.5)
size = copied_size = (640, 640)

val_dataloader = dict(dataset=dict(data=data, size=size))
test_dataloader = dict(dataset=dict(data=data))
_base_.test_dataloader.dataset.pipeline[1].size = size
