"""What a detector gets wrong at one score threshold: by kind, by object size, by class and by image."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.boxes import area
from mao_yolo.core.detections import Detections
from mao_yolo.evaluation.flat import Found, Objects, overlapping
from mao_yolo.evaluation.matches import claim
from mao_yolo.evaluation.protocols.coco import SIZES
from mao_yolo.evaluation.protocols.voc import IOU, assign

KINDS = ("correct", "class", "location", "duplicate", "background", "missed")
CORRECT, CLASS, LOCATION, DUPLICATE, BACKGROUND, MISSED = range(len(KINDS))
NEAR = 0.1
"""The least IoU at which a detection is a badly placed one, and not background."""


@dataclass(frozen=True)
class Outcomes(Found):
    """Each detection that counts, and each missed object (whose score is NaN)."""

    kinds: np.ndarray
    """Indices into `KINDS`."""
    sizes: np.ndarray
    """Indices into `SIZES`: the object's size if it is found or missed, and else the detection's."""


@dataclass(frozen=True)
class Mistakes:
    """Every object is correct or missed, and every detection is correct or of one of the other kinds."""

    split: Split = field(repr=False)
    threshold: float
    outcomes: Outcomes = field(repr=False)
    confusion: np.ndarray
    """(C + 1, C + 1) counts, true class by detected class.

    The last row counts the false detections, and the last column the missed objects.
    """

    def at(self, position: int) -> Outcomes:
        """The outcomes in one image of the split."""
        return self.outcomes[self.outcomes.images == position]

    def by_size(self) -> np.ndarray:
        """(sizes, kinds) counts."""
        return _count(self.outcomes.sizes, self.outcomes.kinds, (len(SIZES), len(KINDS)))

    def by_class(self) -> np.ndarray:
        """(classes, kinds) counts. A false detection goes by the class that it claims."""
        return _count(self.outcomes.labels, self.outcomes.kinds, (len(self.split.classes), len(KINDS)))

    def by_image(self) -> np.ndarray:
        """(images,) the number of mistakes."""
        return np.bincount(self.outcomes.images[self.outcomes.kinds != CORRECT], minlength=len(self.split))

    def worst(self, count: int) -> list[int]:
        """The positions of up to `count` images that have mistakes, those with the most first."""
        mistakes = self.by_image()
        return [image for image in np.argsort(-mistakes, kind="stable")[:count].tolist() if mistakes[image]]

    def to_json(self) -> dict[str, Any]:
        def named(counts: np.ndarray) -> dict[str, int]:
            return dict(zip(KINDS, counts.tolist(), strict=True))

        return {
            "threshold": self.threshold,
            "by_kind": named(self.by_size().sum(0)),
            "by_size": dict(zip(SIZES, map(named, self.by_size()), strict=True)),
            "by_class": dict(zip(self.split.classes, map(named, self.by_class()), strict=True)),
            "confusion": self.confusion.tolist(),
        }


def _count(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    counts = np.zeros(shape, int)
    np.add.at(counts, (rows, columns), 1)
    return counts


def find_mistakes(split: Split, detections: Sequence[Detections], threshold: float) -> Mistakes:
    """Match the detections that score `threshold` or more by VOC's rule, and sort the false ones by kind."""
    found, objects = Found.of(split, detections), Objects.of(split)
    found, objects = found[found.scores >= threshold].ranked(), objects[objects.labels != LEFT_OUT]
    hits, false = assign(split, found, objects)
    missed = ~objects.ignored
    missed[hits.objects] = False

    near = overlapping(found, objects, NEAR, same_class=False)
    near = near.take(false[near.found])
    same, close = found.labels[near.found] == objects.labels[near.objects], near.overlaps >= IOU
    kinds = np.where(false, BACKGROUND, CORRECT)
    for kind, pairs in ((LOCATION, same), (CLASS, ~same & close), (DUPLICATE, same & close)):  # the last wins
        kinds[near.found[pairs]] = kind
    areas, counted = area(found.boxes), false.copy()
    areas[hits.found], counted[hits.found] = objects.areas[hits.objects], True
    kept, lost = found[counted], objects[missed]
    outcomes = Outcomes(
        images=np.r_[kept.images, lost.images],
        boxes=np.r_[kept.boxes, lost.boxes],
        labels=np.r_[kept.labels, lost.labels],
        scores=np.r_[kept.scores, np.full(len(lost), np.nan)],
        kinds=np.r_[kinds[counted], np.full(len(lost), MISSED)],
        sizes=np.digitize(np.r_[areas[counted], lost.areas], [low for low, _ in SIZES.values()][1:]),
    )

    # A missed object is confused with at most one detection of another class.
    swaps = near.take(~same & close & missed[near.objects])
    swaps = swaps.take(np.lexsort((-swaps.overlaps, swaps.found)))
    swaps = swaps.take(claim(swaps.found, swaps.objects))
    nothing = len(split.classes)
    truth = np.where(false, nothing, found.labels)
    truth[swaps.found], missed[swaps.objects] = objects.labels[swaps.objects], False
    confusion = _count(truth[counted], kept.labels, (nothing + 1, nothing + 1))
    confusion[:nothing, nothing] = np.bincount(objects.labels[missed], minlength=nothing)
    return Mistakes(split, threshold, outcomes, confusion)


def most_disputed(detectors: Sequence[Mistakes], count: int) -> list[int]:
    """The positions of the images where the detectors' numbers of mistakes lie furthest apart."""
    mistakes = np.array([detector.by_image() for detector in detectors])
    return np.lexsort((-mistakes.max(0), -np.ptp(mistakes, axis=0)))[:count].tolist()
