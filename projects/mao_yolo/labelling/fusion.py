"""From a teacher's several looks at one image to its labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mao_yolo.core.boxes import area, box_wh, intersection, iou
from mao_yolo.core.detections import Detections
from mao_yolo.core.suppression import NO_CAP, nms

SURE, DOUBTFUL = 0.3, 0.1
"""A box is a label from the first score, and an ignore region from the second."""
SAME_OBJECT = 0.6
"""The IoU above which two boxes of a class show one object."""
_SAME_ACROSS_CLASSES, _SAME_REGION = 0.8, 0.3
_NESTED, _STANDS_ALONE = 0.8, 0.4
"""If one box has that share of its area in another, the weaker needs this score to count as an object."""


def _by_score(found: Detections) -> Detections:
    return found[np.argsort(-found.scores, kind="stable")]


def _joined(parts: Sequence[Detections]) -> Detections:
    fields = ("boxes", "scores", "class_ids")
    boxes, scores, class_ids = (np.concatenate([getattr(each, name) for each in parts]) for name in fields)
    return Detections(boxes, scores, class_ids, parts[0].classes)


def _suppressed(found: Detections, iou_thr: float, *, by_class: bool = True) -> Detections:
    found = _by_score(found)
    return found[nms(found.boxes, found.class_ids * by_class, iou_thr, NO_CAP)]


def fuse(views: Sequence[Detections]) -> Detections:
    """Join the detections of several views of one image, by weighted boxes fusion.

    An object's box is the mean of its boxes, weighted by their scores. Its score is the mean over all views,
    so one that only some of them see scores less.
    """
    found = _joined(views)
    if not len(found):
        return found
    view = np.repeat(np.arange(len(views)), [len(each) for each in views])
    leaders = _suppressed(found, SAME_OBJECT)
    overlaps = iou(leaders.boxes[:, None], found.boxes) * (leaders.class_ids[:, None] == found.class_ids)
    owner = overlaps.argmax(0)
    scores, sums = np.zeros((len(leaders), len(views))), np.zeros((len(leaders), 5))
    np.maximum.at(scores, (owner, view), found.scores)
    np.add.at(sums, owner, np.column_stack([found.boxes, np.ones(len(found))]) * found.scores[:, None])
    boxes = sums[:, :4] / np.maximum(sums[:, 4:], 1e-12)
    return _by_score(replace(leaders, boxes=boxes, scores=scores.mean(1)))


def with_small_objects(whole: Detections, tiled: Detections, largest_px: float) -> Detections:
    """Add those of the tiles' objects that are too small for the views of the whole image to judge."""
    return _suppressed(_joined([whole, tiled[area(tiled.boxes) < largest_px**2]]), 0.5)


def labels_of(found: Detections) -> Detections:
    """Keep the sure boxes and the doubtful ones, but for those that box a part or a group of sure objects."""
    found = found[(found.scores >= DOUBTFUL) & (box_wh(found.boxes) >= 2).all(1)]
    found = _suppressed(found, _SAME_ACROSS_CLASSES, by_class=False)
    sure = found[found.scores >= SURE]
    pairs = found.boxes[:, None], sure.boxes
    is_nested = intersection(*pairs) > _NESTED * np.minimum(*map(area, pairs))
    is_rival = (found.class_ids[:, None] == sure.class_ids) & (found.scores[:, None] < sure.scores)
    found = found[(found.scores >= _STANDS_ALONE) | ~((is_nested | (iou(*pairs) > 0.5)) & is_rival).any(1)]
    return _joined([found[found.scores >= SURE], _suppressed(found[found.scores < SURE], _SAME_REGION)])


def doubt(labels: Detections) -> float:
    """Say how much a person could correct in a frame: each box counts by its nearness to the threshold."""
    scores = labels.scores
    return float(np.where(scores < SURE, scores / SURE, np.clip(2 - scores / SURE, 0, 1)).sum())
