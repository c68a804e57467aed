title = "MAO-YOLOv5 and three other detectors"
paper = "Electronics 12(7):1515, table 1"
rows = {
    "YOLOv5": dict(config="yolov5_s_voc", paper=dict(mAP50=84.75, FPS=34.69)),
    "YOLOv3": dict(config="yolov3_voc", paper=dict(mAP50=82.36, FPS=16.74)),
    "SSD": dict(config="ssd300_voc", paper=dict(mAP50=86.64, FPS=18.99)),
    "MAO-YOLOv5": dict(config="mao_yolov5_s_voc", paper=dict(mAP50=92.30, FPS=23.07)),
}
