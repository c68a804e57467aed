# The baseline's runs are those of nano_kitti.
# At 832x256, YOLOv5 takes about as many operations as XCL-YOLO at 640x192.
title = "XCL-YOLO's three changes alone, and a larger input in their place, at nano width on KITTI"
paper = "Hao et al. 2024, table 4"
cfg_options = {
    "data.preset": "kitti",
    "size": (640, 192),
    "train_cfg.max_epochs": 60,
    "model.widen_factor": 0.25,
}
rows = {
    "YOLOv5": dict(config="yolov5_n", paper=dict(mAP50=86.9)),
    "X": dict(config="xcl_ablation_x", paper=dict(mAP50=88.3)),
    "C": dict(config="xcl_ablation_c", paper=dict(mAP50=88.5)),
    "L": dict(config="xcl_ablation_l", paper=dict(mAP50=89.0)),
    "YOLOv5 at 832x256": dict(config="yolov5_n", options={"size": (832, 256)}),
}
