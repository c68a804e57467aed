# Traffic signs are the small objects that both papers' level at stride 4 is for.
title = "YOLOv5, XCL-YOLO and MAO-YOLOv5 at nano width on GTSDB"
measure = "mAP_small"
cfg_options = {"train_cfg.max_epochs": 60}
rows = {
    "YOLOv5": dict(config="yolov5_n"),
    "XCL-YOLO": dict(config="xcl_yolo_n"),
    "MAO-YOLOv5": dict(config="mao_yolov5_n"),
}
