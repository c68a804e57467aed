title = "YOLOv5 and MAO-YOLOv5 at nano width on VOC"
paper = "Electronics 12(7):1515, table 1"
cfg_options = {"data.preset": "voc", "size": (320, 320), "train_cfg.max_epochs": 60}
rows = {
    "YOLOv5": dict(config="yolov5_n", paper=dict(mAP50=84.75, FPS=34.69)),
    "MAO-YOLOv5": dict(config="mao_yolov5_n", paper=dict(mAP50=92.30, FPS=23.07)),
}
