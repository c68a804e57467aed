import torch

from mao_yolo.engine.config import find_config, load_config, plain
from mao_yolo.models import build_detector

RIVALS = ("ssd300_kitti", "yolov3_kitti", "yolov4_kitti", "yolov6_s_kitti", "yolov8_s_kitti")
OBJECTS = [[0, 10, 10, 18, 24], [1, 40, 30, 76, 60], [0, 4, 2, 124, 94]]


def narrow(name, classes=2, widen_factor=0.125):
    """Built from plain values, as from a checkpoint."""
    torch.manual_seed(0)
    overrides = {"model.num_classes": classes, "model.widen_factor": widen_factor}
    model = build_detector(plain(load_config(find_config(name), overrides).model))
    model.init_weights()
    return model


def batch(objects=OBJECTS, size_wh=(128, 96)):
    """Two images of noise, of which the first has the objects."""
    shape = (2, size_wh[1], size_wh[0], 3)
    canvases = torch.randint(256, shape, dtype=torch.uint8, generator=torch.Generator().manual_seed(0))
    rows = torch.tensor(objects, dtype=torch.float32).reshape(-1, 5)
    return {"canvases": canvases, "objects": rows, "counts": [len(rows), 0]}


def total_loss(model, data):
    return model.parse_losses(model(**model.data_preprocessor(data, training=True), mode="loss"))[0]
