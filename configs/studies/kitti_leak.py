# A random split puts near-identical frames on both sides. Both rows have as many images in each split.
title = "A random split against a split by drive"
rows = {
    "by drive": dict(config="yolov5_s_kitti"),
    "random": dict(config="yolov5_s_kitti", random_split=True),
}
