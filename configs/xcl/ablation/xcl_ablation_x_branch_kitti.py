# X read literally, "without extending the neck": stride 4 feeds only its own predictor.
_base_ = "xcl_ablation_x_official_kitti.py"

model = dict(neck=dict(bottom_up=(1024, 512)))
