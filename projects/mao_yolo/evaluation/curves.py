"""Precision-recall curves, the rules that turn one into an AP, and the choice of a score threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Curve:
    """Precision and recall after each of a class's detections, by falling score."""

    scores: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    targets: int

    def without_ties(self) -> "Curve":
        """Keeps one point for each distinct score, since no threshold can part detections of equal score."""
        last = np.diff(self.scores, append=-np.inf) != 0
        return Curve(self.scores[last], self.precision[last], self.recall[last], self.targets)

    def envelope_at(self, recalls: np.ndarray) -> np.ndarray:
        """The best precision at each recall or beyond; 0 for a recall that is never reached."""
        reached = np.maximum.accumulate(self.recall)
        return envelope(np.append(self.precision, 0))[np.searchsorted(reached, recalls)]

    def at(self, thresholds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Precision and recall of the detections that score each threshold or more; 0 where none does."""
        admitted = np.searchsorted(-self.scores, -thresholds, side="right")
        return np.append(0, self.precision)[admitted], np.append(0, self.recall)[admitted]


def envelope(precision: np.ndarray) -> np.ndarray:
    """Each value raised to the highest one on its right."""
    return np.maximum.accumulate(precision[::-1])[::-1]


def eleven_point_ap(curve: Curve) -> float:
    """VOC 2007's AP. Its recalls are computed as k / 10, because the float 3 * 0.1 lies above 3 / 10."""
    return float(curve.envelope_at(np.arange(11) / 10).mean())


def area_ap(curve: Curve) -> float:
    """VOC's AP since 2010: the area under the envelope."""
    return float((np.diff(curve.recall, prepend=0) * envelope(curve.precision)).sum())


def coco_ap(curve: Curve) -> float:
    """COCO's AP: the mean over 101 recalls, which are the same floats as in pycocotools."""
    return float(curve.envelope_at(np.linspace(0, 1, 101)).mean())


def yolov5_ap(curve: Curve) -> float:
    """YOLOv5 v7.0's AP. It joins the curve's end to (1, 0), and so credits recall never reached."""
    if not len(curve.scores):
        return 0.0
    recalls = np.linspace(0, 1, 101)
    line = np.interp(recalls, np.r_[0, curve.recall, 1], envelope(np.r_[1, curve.precision, 0]))
    return float(np.trapezoid(line, recalls))


@dataclass(frozen=True)
class OperatingPoint:
    """One score threshold for all classes, and each one's precision and recall there."""

    threshold: float
    precision: np.ndarray
    recall: np.ndarray


def f1_score(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    return 2 * precision * recall / np.maximum(precision + recall, 1e-16)


def best_f1(curves: Sequence[Curve]) -> OperatingPoint:
    """The score that gives the highest mean F1; of equals, the highest. It is 0 if nothing is found."""
    rises = [curve.scores[np.diff(curve.recall, prepend=0) > 0] for curve in curves]
    thresholds = np.append(np.unique(np.concatenate(rises))[::-1], 0)
    total = sum((f1_score(*curve.at(thresholds)) for curve in curves), np.zeros(len(thresholds)))
    best = thresholds[[total.argmax()]]
    precision, recall = np.hstack([curve.at(best) for curve in curves])
    return OperatingPoint(float(best[0]), precision, recall)


def best_smoothed_f1(curves: Sequence[Curve]) -> OperatingPoint:
    """YOLOv5 v7.0's threshold: the peak of the mean F1 at 1,000 scores, smoothed over 101 of them."""
    thresholds = np.linspace(0, 1, 1000)
    precision, recall = np.zeros((2, len(curves), len(thresholds)))
    for row, curve in enumerate(curves):
        if len(curve.scores):
            precision[row] = np.interp(-thresholds, -curve.scores, curve.precision, left=1)
            recall[row] = np.interp(-thresholds, -curve.scores, curve.recall, left=0)
    padded = np.pad(f1_score(precision, recall).mean(0), 50, mode="edge")
    best = np.convolve(padded, np.full(101, 1 / 101), mode="valid").argmax()
    return OperatingPoint(float(thresholds[best]), precision[:, best], recall[:, best])
