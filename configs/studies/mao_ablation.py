# The paper has no ablation, so only the first and the whole model have its figures.
title = "MAO-YOLOv5's changes, each alone and all together"
paper = "Electronics 12(7):1515, table 1"
rows = {
    "YOLOv5": dict(config="yolov5_s_voc", paper=dict(mAP50=84.75, FPS=34.69)),
    "early": dict(config="mao_ablation_early_voc"),
    "SE": dict(config="mao_ablation_se_voc"),
    "fusion": dict(config="mao_ablation_fusion_voc"),
    "MAO-YOLOv5": dict(config="mao_yolov5_s_voc", paper=dict(mAP50=92.30, FPS=23.07)),
    "MAO-CBAM": dict(config="mao_ablation_cbam_voc"),
}
