"""The named protocols. Each one matches detections to objects once, and accumulates as often as asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import unknown
from mao_yolo.evaluation.curves import area_ap, best_smoothed_f1, eleven_point_ap, yolov5_ap
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.matches import Verdicts
from mao_yolo.evaluation.protocols import coco, kitti, voc
from mao_yolo.evaluation.scores import Scores


class _Protocol(NamedTuple):
    match: Callable[[Split, Found], Verdicts]
    accumulate: Callable[[str, tuple[str, ...], Verdicts], Scores]


_BY_NAME = {
    "voc07": _Protocol(voc.match, partial(voc.accumulate, rule=eleven_point_ap)),
    "voc12": _Protocol(voc.match, partial(voc.accumulate, rule=area_ap)),
    "yolov5": _Protocol(
        partial(voc.match, keep_ignored=False),
        partial(voc.accumulate, rule=yolov5_ap, choose=best_smoothed_f1),
    ),
    "coco": _Protocol(coco.match, coco.accumulate),
    "kitti": _Protocol(kitti.match, kitti.accumulate),
}
PROTOCOLS = tuple(_BY_NAME)


@dataclass(frozen=True)
class Matched:
    """A split's matched detections. No match depends on another image, so the images can be resampled."""

    protocol: str
    classes: tuple[str, ...]
    verdicts: Verdicts

    def resampled(self, counts: np.ndarray) -> Self:
        """The matches of a split that has image i `counts[i]` times; 0 leaves it out."""
        drawn = {key: [one.resampled(counts) for one in each] for key, each in self.verdicts.items()}
        return replace(self, verdicts=drawn)

    def scores(self) -> Scores:
        return _BY_NAME[self.protocol].accumulate(self.protocol, self.classes, self.verdicts)


def match(split: Split, detections: Sequence[Detections], protocol: str) -> Matched:
    """Matches detections to objects. It takes one `Detections` for each image, with the split's classes."""
    if protocol not in _BY_NAME:
        raise unknown("protocol", protocol, PROTOCOLS)
    return Matched(protocol, split.classes, _BY_NAME[protocol].match(split, Found.of(split, detections)))


def match_for_map(split: Split, detections: Sequence[Detections]) -> Matched:
    """Matches as the `coco` protocol does, but leaves out the object sizes, which take most of its time."""
    return Matched("coco", split.classes, coco.match(split, Found.of(split, detections), by_size=False))


def check_protocol(split: Split, protocol: str) -> None:
    """Raise now what `evaluate` would raise for this split, before a model has been run or trained."""
    match(split, [Detections.empty(split.classes)] * len(split), protocol)


def evaluate(split: Split, detections: Sequence[Detections], protocol: str) -> Scores:
    """Scores the detections on the whole split. The arguments are those of `match`."""
    return match(split, detections, protocol).scores()
