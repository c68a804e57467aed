"""Chooses the images that INT8 is calibrated on, and measures whether it pays."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.scoring import score_model
from mao_yolo.runtime.speed import time_detectors
from mao_yolo.runtime.training_images import TrainingImages

LEAST_SPEEDUP, MOST_LOSS = 1.15, 0.01
"""INT8 is worth it if it is this much faster, and loses no more than this of mAP50."""


@dataclass(frozen=True)
class Int8Comparison:
    """A model in float32 and in INT8, scored on one split and timed on this CPU."""

    split: str
    protocol: str
    float32: dict[str, Any]
    """`mAP50` under the protocol, COCO's `mAP` overall and by size (None without such objects), and `fps`."""
    int8: dict[str, Any]
    trained_images_left_out: int = 0

    @property
    def change(self) -> dict[str, float]:
        return {key: self.int8[key] - value for key, value in self.float32.items() if value is not None}

    @property
    def speedup(self) -> float:
        return self.int8["fps"] / self.float32["fps"]

    @property
    def worth_it(self) -> bool:
        return self.speedup >= LEAST_SPEEDUP and self.change["mAP50"] >= -MOST_LOSS

    @property
    def verdict(self) -> str:
        gain = f"runs at {self.speedup:.2f} times the speed"
        if self.worth_it:
            return f"INT8 {gain} on this CPU."
        if self.speedup < LEAST_SPEEDUP:
            return f"INT8 is not worth it on this CPU: it {gain}. Time it where it will be used."
        return f"INT8 {gain}, but loses {-100 * self.change['mAP50']:.1f} points of mAP50."

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"change": self.change, "speedup": self.speedup, "worth_it": self.worth_it}


def calibration_canvases(split: Split, mapping: CanvasMapping, most: int) -> Iterator[np.ndarray]:
    """Draw images from all over the split, since neighbours are often frames of one video."""
    places = np.unique(np.linspace(0, len(split) - 1, min(most, len(split))).round().astype(int))
    return (mapping.draw(read_image(image)) for place in places if (image := split.annotations[place].image))


def _scores(scored: ScoredSplit) -> dict[str, Any]:
    return {"mAP50": scored.scores.map50} | {k: v for k, v in scored.coco.summary.items() if k != "mAP75"}


def compare_int8(float32: Detector, int8: Detector, scored: ScoredSplit) -> Int8Comparison:
    """Score INT8 on the images that float32 was `scored` on, and time both on the first of them.

    The float model is timed as it would run, which is in bfloat16 on a CPU that has it.
    """
    split, protocol = scored.split, scored.scores.protocol
    frames = [Frame.of(annotation.image) for annotation in split.annotations[:8] if annotation.image]
    timings = time_detectors([float32, int8], frames, seconds=1)
    both = scored, score_model(int8, split, protocol, TrainingImages())
    before, after = (
        _scores(each) | {"fps": timing["fps"]} for each, timing in zip(both, timings, strict=True)
    )
    return Int8Comparison(split.name, protocol, before, after, len(scored.trained_on))
