# XCL-YOLO-n from random weights, in a few hundred steps on a small canvas: AdamW gets there sooner than SGD.
_base_ = "../xcl/xcl_yolo_n_kitti.py"

pretrained = "none"
size = (256, 96)
train_cfg = dict(max_epochs=10, val_interval=2)
optim_wrapper = dict(optimizer=dict(_delete_=True, type="AdamW", lr=0.005, weight_decay=0.01))
augment = dict(scale=0.2, plain_share=0.25)
model = dict(bbox_head=dict(obj_weight=4, cls_weight=4))
