# The focus recipe on KITTI's two classes.
_base_ = "../own_data/focus_s.py"

data = dict(root="data/kitti", preset="kitti")
model = dict(num_classes=2)
train_cfg = dict(max_epochs=36)
