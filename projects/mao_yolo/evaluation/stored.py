"""A split's detections in one compact file, so that they can be scored again without the model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write

VERSION = 1
_FIELDS = ("boxes", "scores", "class_ids")


def save_detections(path: Path, detections: Sequence[Detections]) -> None:
    arrays = {name: np.concatenate([getattr(each, name) for each in detections]) for name in _FIELDS}
    arrays |= {"counts": np.array([len(each) for each in detections]), "version": np.array(VERSION)}
    with atomic_write(path) as file:
        np.savez_compressed(file, allow_pickle=False, classes=np.array(detections[0].classes), **arrays)


def load_detections(path: Path) -> list[Detections]:
    with np.load(path, allow_pickle=False) as stored:
        if stored["version"] != VERSION:
            raise UserError(f"{path} has version {stored['version']}, and this release reads {VERSION}.")
        classes, ends = tuple(stored["classes"].tolist()), np.cumsum(stored["counts"])[:-1]
        boxes, scores, class_ids = (np.split(stored[name], ends) for name in _FIELDS)
    return [Detections(*image, classes) for image in zip(boxes, scores, class_ids, strict=True)]
