"""What INT8 is calibrated on, and whether it pays."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.scoring import score_model
from mao_yolo.runtime.speed import time_detectors

LEAST_SPEEDUP, MOST_LOSS = 1.15, 0.01
"""INT8 is worth it if it is this much faster, and loses no more than this of mAP50."""


def calibration_canvases(split: Split, mapping: CanvasMapping, most: int) -> Iterator[np.ndarray]:
    """Of images from all over the split, since neighbours are often frames of one video."""
    places = np.unique(np.linspace(0, len(split) - 1, min(most, len(split))).round().astype(int))
    return (mapping.draw(read_image(image)) for place in places if (image := split.annotations[place].image))


def _scores(detector: Detector, split: Split, protocol: str) -> dict[str, Any]:
    scored = score_model(detector, split, protocol)
    return {"mAP50": scored.scores.map50} | {k: v for k, v in scored.coco.summary.items() if k != "mAP75"}


def compare(exact: Detector, rounded: Detector, split: Split, protocol: str) -> dict[str, Any]:
    """A float model's and its INT8 form's scores on the split and speeds on this CPU, and the verdict."""
    frames = [Frame.of(annotation.image) for annotation in split.annotations[:8] if annotation.image]
    speeds = time_detectors([exact, rounded], frames, seconds=1)
    before, after = (
        _scores(detector, split, protocol) | {"fps": speed["fps"]}
        for detector, speed in zip((exact, rounded), speeds, strict=True)
    )
    change = {key: after[key] - value for key, value in before.items() if value is not None}
    speedup = after["fps"] / before["fps"]
    return {
        **{"split": split.name, "protocol": protocol, "float32": before, "int8": after, "change": change},
        **{"speedup": speedup, "worth_it": speedup >= LEAST_SPEEDUP and change["mAP50"] >= -MOST_LOSS},
    }
