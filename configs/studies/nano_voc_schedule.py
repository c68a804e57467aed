# 150 epochs of SGD, the first 50 with the backbone frozen.
title = "YOLOv5 and MAO-YOLOv5 at nano width on VOC, on the paper's schedule"
paper = "Electronics 12(7):1515, table 1"
seeds = 1
cfg_options = {"size": (320, 320)}
rows = {
    "YOLOv5": dict(config="yolov5_n_voc", paper=dict(mAP50=84.75, FPS=34.69)),
    "MAO-YOLOv5": dict(config="mao_yolov5_n_voc", paper=dict(mAP50=92.30, FPS=23.07)),
}
