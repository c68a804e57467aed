title = "XCL-YOLO and six other detectors"
paper = "Hao et al. 2024, table 3"
rows = {
    "YOLOv5s": dict(config="yolov5_s_kitti", paper=dict(MB=14.0, mAP50=86.9)),
    "YOLOv8s": dict(config="yolov8_s_kitti", paper=dict(MB=22.4, mAP50=86.5)),
    "YOLOv6s": dict(config="yolov6_s_kitti", paper=dict(MB=37.4, mAP50=83.0)),
    "YOLOv4": dict(config="yolov4_kitti", paper=dict(MB=245.9, mAP50=79.5)),
    "SSD": dict(config="ssd300_kitti", paper=dict(MB=100.3, mAP50=71.0)),
    "YOLOv5l": dict(config="yolov5_l_kitti", paper=dict(MB=93.7, mAP50=89.7)),
    "XCL-YOLO": dict(config="xcl_yolo_s_kitti", paper=dict(MB=15.7, mAP50=90.9)),
}
