# Person (Pedestrian, Person_sitting, Cyclist) and Car (Car, Van, Truck), scored by area AP50.
_base_ = "evaluation.py"

# As in YOLOv5 and so in the papers, DontCare regions are trained on as background.
data = copied_data = dict(root="data/kitti", preset="kitti", ignored="background", cache_gb=1.5)

# XCL's pixel scale, without the 70 % of grey that its 640x640 canvas adds.
size = copied_size = (640, 192)

val_dataloader = dict(dataset=dict(data=data, size=size))
test_dataloader = dict(dataset=dict(data=data))
_base_.test_dataloader.dataset.pipeline[1].size = size
