"""The PASCAL VOC devkit's matching. YOLOv5's is the same, once the difficult objects are deleted."""

from collections.abc import Callable, Sequence

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.evaluation.curves import Curve, OperatingPoint, best_f1
from mao_yolo.evaluation.flat import Found, Objects, Pairs, in_ignore_regions, overlapping
from mao_yolo.evaluation.matches import ByClass, Verdicts
from mao_yolo.evaluation.scores import ClassScore, Scores

IOU = 0.5


def assign(split: Split, found: Found, objects: Objects) -> tuple[Pairs, np.ndarray]:
    """Returns the ranked detections' true positives with their objects, and a mask of the false positives.

    A detection goes to the object of its class that it overlaps most, and has no second choice.
    """
    best = overlapping(found, objects, IOU).best()
    on_ignored = objects.ignored[best.objects]
    wanted = best.take(~on_ignored)
    hits = wanted.take(np.unique(wanted.objects, return_index=True)[1])
    false = ~in_ignore_regions(split, found)
    false[best.found[on_ignored]] = false[hits.found] = False
    return hits, false


def match(split: Split, found: Found, keep_ignored: bool = True) -> Verdicts:
    found, objects = found.ranked(), Objects.of(split)
    objects = objects[(objects.labels != LEFT_OUT) & (keep_ignored | ~objects.ignored)]
    hits, false = assign(split, found, objects)
    true = np.zeros(len(found), bool)
    true[hits.found] = True
    return {(): ByClass(found, len(split.classes))(true, false, objects[~objects.ignored])}


def accumulate(
    protocol: str,
    classes: tuple[str, ...],
    verdicts: Verdicts,
    rule: Callable[[Curve], float],
    choose: Callable[[Sequence[Curve]], OperatingPoint] = best_f1,
) -> Scores:
    named = zip(classes, (one.curve().without_ties() for one in verdicts[()]), strict=True)
    return Scores.of(protocol, [ClassScore.of(name, curve, rule) for name, curve in named], choose)
