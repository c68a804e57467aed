"""Ultralytics' side of `race.py`: YOLOv5nu, trained for a fixed time with its own defaults."""

import shutil
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import peers

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.suppression import Suppression


def train(
    folder: Path, data: Path, pretrained: Path, width: int, rect: bool, seed: int, minutes: float
) -> float:
    """Writes `last.pt`, and returns the minutes taken. Validation is off, so all of them go into learning."""
    peer = peers.import_ultralytics(folder)

    import torch

    from mao_yolo.compat.unpickle import load_inert
    from mao_yolo.models.weights.reading import module_tensors

    model = peer.YOLO("yolov5n.yaml")
    tensors = module_tensors(load_inert(pretrained)["model"])
    missing = model.model.load_state_dict(dict(tensors), strict=False).missing_keys
    assert all(key.startswith("model.24.") for key in missing), "only the head may start at random"
    model.save("start.pt")

    model, marks = peer.YOLO("start.pt"), [time.perf_counter()]
    model.add_callback("on_train_epoch_start", lambda _: torch.set_num_threads(peers.CORES))
    model.add_callback("on_train_epoch_end", lambda _: marks.append(time.perf_counter()))
    unscored = {"validate": lambda: ({}, 0.0), "final_eval": lambda: None}
    model.add_callback("on_train_start", lambda trainer: vars(trainer).update(unscored))
    settings = {"imgsz": width, "rect": rect, "seed": seed, "time": minutes / 60, "batch": 8, "cache": "ram"}
    model.train(data=data, device="cpu", val=False, plots=False, project=folder, exist_ok=True, **settings)
    shutil.copy(model.trainer.last, "last.pt")
    return (marks[-1] - marks[0]) / 60


def export(folder: Path, data: Path, canvas_wh: Size) -> dict[str, str]:
    """The model for OpenVINO, its fastest runtime. By default that uses bfloat16 on a CPU that has it."""
    peer = peers.import_ultralytics(folder)
    options = {"format": "openvino", "imgsz": canvas_wh[::-1], "device": "cpu"}
    calibration = {"quantize": 8, "data": data, "split": "train", "fraction": 0.25}
    return {
        name: str(Path(peer.YOLO("last.pt").export(**options, **more)).absolute())
        for name, more in (("default", {}), ("int8", calibration))
    }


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


def contenders(work: Path, models: dict[tuple[str, str], Size]) -> dict[Any, peers.Contender]:
    """Torch gets one thread, since around an exported network its idle ones are in the runtime's way."""
    peers.import_ultralytics(work)
    return {
        (way, file): peers.ultralytics_contender(file, size[::-1], threads=1)
        for (way, file), size in models.items()
    }
