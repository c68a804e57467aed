# Car, Pedestrian and Cyclist, scored by KITTI's official protocol.
_base_ = "xcl_yolo_s_kitti.py"

data = copied_data = dict(preset="kitti3")
model = dict(num_classes=3)
train_dataloader = val_dataloader = test_dataloader = dict(dataset=dict(data=data))
