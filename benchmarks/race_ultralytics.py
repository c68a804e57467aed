"""Ultralytics' side of `race.py`: YOLOv5nu, and newer models with random weights for their speed."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import peers

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.suppression import Suppression

TUNED = {
    **{"rect": True, "freeze": 2, "optimizer": "AdamW", "lr0": 0.001},
    **{"nbs": 8, "warmup_epochs": 1, "warmup_bias_lr": 0},
}
"""Settings for fine-tuning on a few hundred images."""


def train(folder: Path, data: Path, pretrained: Path, epochs: int, tuned: bool, seed: int) -> None:
    """Writes `last.pt`. Validation is off, since only the last epoch counts."""
    peer = peers.import_ultralytics(folder)

    import torch

    from mao_yolo.compat.unpickle import load_inert
    from mao_yolo.models.weights.reading import module_tensors

    torch.manual_seed(seed)
    model = peer.YOLO("yolov5n.yaml")
    tensors = module_tensors(load_inert(pretrained)["model"])
    missing = model.model.load_state_dict(dict(tensors), strict=False).missing_keys
    assert all(key.startswith("model.24.") for key in missing), "only the head may start at random"
    model.save("start.pt")

    model = peer.YOLO("start.pt")
    model.add_callback("on_train_epoch_start", lambda _: torch.set_num_threads(peers.CORES))
    unscored = {"validate": lambda: ({}, 0.0), "final_eval": lambda: None}
    model.add_callback("on_train_start", lambda trainer: vars(trainer).update(unscored))
    settings = {"imgsz": 640, "seed": seed, "epochs": epochs, "batch": 8, "cache": "ram"} | (
        TUNED if tuned else {}
    )
    model.train(data=data, device="cpu", val=False, plots=False, project=folder, exist_ok=True, **settings)
    shutil.copy(model.trainer.last, "last.pt")


def export(folder: Path, file: str, canvas_wh: Size) -> str:
    """The model for OpenVINO, its fastest runtime. By default that uses bfloat16 on a CPU that has it."""
    model = peers.import_ultralytics(folder).YOLO(file)
    return str(Path(model.export(format="openvino", imgsz=canvas_wh[::-1], device="cpu")).absolute())


def export_untrained(folder: Path, name: str, split: Split, canvas_wh: Size) -> str:
    """Random weights find nothing, so this model is spared the time of suppression."""
    peer = peers.import_ultralytics(folder)

    import torch

    model = peer.YOLO(f"{name}.yaml")
    model.model = peer.nn.tasks.DetectionModel(f"{name}.yaml", nc=len(split.classes), verbose=False)
    model.model.args, model.model.task = dict(model.overrides), "detect"
    images = np.stack([cv2.resize(cv2.imread(str(each.image)), canvas_wh) for each in split.annotations[:4]])
    # Without real batch statistics, activations fade into denormal numbers, which CPUs are slow at.
    torch.optim.swa_utils.update_bn([torch.from_numpy(images).permute(0, 3, 1, 2) / 255], model.model)
    model.save(f"{name}.pt")
    return export(folder, f"{name}.pt", canvas_wh)


def detect(model: Path, split: Split, canvas_wh: Size, suppression: Suppression) -> list[Detections]:
    """With our suppression's settings, which include its validator's several classes for a box."""
    peer = peers.import_ultralytics(model.parent)

    from ultralytics.utils import nms

    nms.non_max_suppression = partial(nms.non_max_suppression, multi_label=suppression.multi_label)
    yolo = peer.YOLO(model, task="detect")
    options = {"imgsz": canvas_wh[::-1], "conf": suppression.score_thr, "iou": suppression.iou_thr}
    found = []
    for annotation in split.annotations:
        rows = yolo.predict(annotation.image, device="cpu", verbose=False, **options)[0].boxes.data.numpy()
        labels = np.array([split.classes.index(yolo.names[int(label)]) for label in rows[:, 5]], int)
        found.append(Detections(rows[:, :4], rows[:, 4], labels, split.classes))
    return found


def contenders(work: Path, models: dict[str, Size]) -> dict[Any, peers.Contender]:
    """Torch gets one thread, since around an exported network its idle ones are in the runtime's way."""
    peers.import_ultralytics(work)
    return {file: peers.ultralytics_contender(file, size[::-1], threads=1) for file, size in models.items()}
