"""From a network's candidates to detections: the one post-processing, for every architecture."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from mao_yolo.core.boxes import corner_and_size, iou

Candidates = tuple[np.ndarray, np.ndarray]
"""A network's xyxy boxes (N, 4) on one canvas and their scores (N, classes), before suppression."""
NO_CAP = 2**31 - 1
"""A `max_per_img` or `nms_pre` that never binds."""
_MANY, _BALLOT = 1000, 64
_LEAST_VOTE, _LEAST_VOTED = 0.5, 0.05
"""A voter needs this share of the kept box's score. Boxes kept with a score under the second get no votes."""
_USUAL_CAPS = (200, 300)
"""SSD's and YOLOv5's `max_per_img`, which were chosen for images with fewer than 100 objects."""


def _greedy(xyxy: np.ndarray, class_ids: np.ndarray, iou_thr: float) -> np.ndarray:
    """Suppress all classes in one call, or, since its cost is quadratic, many boxes class by class."""
    if len(xyxy) > _MANY and len(classes := np.unique(class_ids)) > 1:
        groups = (np.flatnonzero(class_ids == each) for each in classes)
        return np.sort(np.concatenate([own[_greedy(xyxy[own], class_ids[own], iou_thr)] for own in groups]))
    xywh = corner_and_size(xyxy.astype(np.float64))
    xywh[:, :2] += class_ids[:, None] * (float(xyxy.max()) - float(xyxy.min()) + 1)
    ranks = np.arange(len(xywh), 0, -1, dtype=np.float32)
    return np.asarray(cv2.dnn.NMSBoxes(xywh, ranks, 0.0, iou_thr), np.int64)  # type: ignore[arg-type]


def nms(xyxy: np.ndarray, class_ids: np.ndarray, iou_thr: float, limit: int) -> np.ndarray:
    """Return the indices of the first `limit` boxes that greedy, per-class suppression keeps.

    The boxes must come by falling score. A box's fate depends only on those before it, so looking at a
    growing prefix gives the exact answer without visiting an untrained model's endless candidates.
    """
    count = 2 * limit
    while len(xyxy) and limit:
        kept = _greedy(xyxy[:count], class_ids[:count], iou_thr)
        if len(kept) >= limit or count >= len(xyxy):
            return kept[:limit]
        count *= 2
    return np.zeros(0, np.int64)


def _voted(
    xyxy: np.ndarray, scores: np.ndarray, class_ids: np.ndarray, kept: np.ndarray, least_iou: float
) -> np.ndarray:
    """Return the kept boxes after the vote. The boxes must come by falling score."""
    result, sure = xyxy[kept], np.count_nonzero(scores[kept] >= _LEAST_VOTED)
    for start in range(0, sure, _BALLOT):
        own = kept[start : min(start + _BALLOT, sure)]
        voters = slice(np.count_nonzero(scores > _LEAST_VOTE * scores[own[-1]]))
        agrees = (iou(xyxy[own, None], xyxy[voters]) >= least_iou) & (
            class_ids[own, None] == class_ids[voters]
        )
        agrees &= scores[voters] > _LEAST_VOTE * scores[own, None]
        agrees[np.arange(len(own)), own] = True  # a box without area does not overlap itself
        weights = agrees * scores[voters]
        result[start : start + len(own)] = weights @ xyxy[voters] / weights.sum(1, keepdims=True)
    return result


@dataclass(frozen=True)
class Suppression:
    """A model's `test_cfg`. The defaults are YOLOv5's for scoring."""

    score_thr: float = 0.001
    iou_thr: float = 0.6
    nms_pre: int = 30_000
    max_per_img: int = 300
    multi_label: bool = True
    """Whether one box may be reported under several classes."""
    fixed_cap: bool = False
    """Whether a usual `max_per_img` holds even for crowded data. Any other value always does."""
    vote_iou: float | None = None
    """A kept box becomes the score-weighted mean of its class's candidates that overlap it by this IoU.

    This is box voting (Gidaris and Komodakis, ICCV 2015). None leaves the boxes as they are.
    """

    def for_backend(self) -> Self:
        """Return the settings under which a backend may drop candidates without changing the result."""
        if self.vote_iou is None:
            return self
        least = min(self.score_thr, _LEAST_VOTE * max(self.score_thr, _LEAST_VOTED))
        return replace(self, score_thr=least, iou_thr=1, max_per_img=NO_CAP, vote_iou=None)

    def for_objects(self, most: int) -> Self:
        """Return settings whose caps leave room for images with up to `most` objects, for scoring.

        They get three detections and a hundred candidates for each object. A cap that the user chose stays.
        """
        if self.fixed_cap or self.max_per_img not in _USUAL_CAPS or 3 * most <= self.max_per_img:
            return self
        return replace(self, max_per_img=3 * most, nms_pre=max(self.nms_pre, 100 * most))

    def __call__(self, xyxy: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Suppress boxes (N, 4) with scores (N, classes). Return boxes, scores and class ids, best first."""
        passing = scores > self.for_backend().score_thr
        if not self.multi_label:
            passing &= scores.argmax(1)[:, None] == np.arange(scores.shape[1])
        found = np.flatnonzero(passing)
        values = scores.ravel()[found]
        if len(found) > self.nms_pre:
            best = np.sort(np.argpartition(-values, self.nms_pre)[: self.nms_pre])
            found, values = found[best], values[best]
        order = np.argsort(-values, kind="stable")
        rows, class_ids = np.divmod(found[order], scores.shape[1])
        boxes, values = xyxy[rows], values[order]
        count = np.count_nonzero(values > self.score_thr)
        kept = nms(boxes[:count], class_ids[:count], self.iou_thr, self.max_per_img)
        chosen = (
            boxes[kept] if self.vote_iou is None else _voted(boxes, values, class_ids, kept, self.vote_iou)
        )
        return chosen, values[kept], class_ids[kept]
