title = "YOLOv5 and XCL-YOLO at nano width on KITTI"
paper = "Hao et al. 2024, table 4"
cfg_options = {"data.preset": "kitti", "size": (640, 192), "train_cfg.max_epochs": 60}
rows = {
    "YOLOv5": dict(config="yolov5_n", paper=dict(mAP50=86.9)),
    "XCL-YOLO": dict(config="xcl_yolo_n", paper=dict(mAP50=90.9)),
}
