"""The result of matching: whether each detection is a true or a false positive, and which image it is in."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mao_yolo.evaluation.curves import Curve
from mao_yolo.evaluation.flat import Found, Rows, rows_by_value


@dataclass(frozen=True)
class Matches:
    """One class's N detections by falling score, and its M targets."""

    scores: np.ndarray
    images: np.ndarray
    true: np.ndarray
    """(N,) what each detection adds to the true positives, once the score threshold lets it in."""
    false: np.ndarray
    """(N,) what it adds to the false positives. Both are 0 for an ignored detection."""
    target_images: np.ndarray
    """(M,) the image of each object that is to be found."""

    def resampled(self, counts: np.ndarray) -> Self:
        """The matches of a split that has image i `counts[i]` times."""
        rows = np.repeat(np.arange(len(self.images)), counts[self.images])
        targets = np.repeat(self.target_images, counts[self.target_images])
        return type(self)(self.scores[rows], self.images[rows], self.true[rows], self.false[rows], targets)

    def curve(self) -> Curve:
        true = np.cumsum(self.true)
        targets = len(self.target_images)
        precision = true / np.maximum(true + np.cumsum(self.false), 1)
        return Curve(self.scores, precision, true / max(targets, 1), targets)


Verdicts = dict[tuple, list[Matches]]
"""Each class's matches under each setting of a protocol, such as an overlap or a difficulty level."""


class ByClass:
    """Splits the verdicts on ranked detections by class. All settings share the scores and images."""

    def __init__(self, found: Found, classes: int) -> None:
        self._rows = [(r, found.scores[r], found.images[r]) for r in rows_by_value(found.labels, classes)]

    def __call__(self, true: np.ndarray, false: np.ndarray, targets: Rows) -> list[Matches]:
        target_rows = rows_by_value(targets.labels, len(self._rows))
        return [
            Matches(scores, images, true[rows], false[rows], targets.images[own])
            for (rows, scores, images), own in zip(self._rows, target_rows, strict=True)
        ]


def claim(takers: np.ndarray, items: np.ndarray, shared: np.ndarray | None = None) -> np.ndarray:
    """Goes through candidate pairs in order, and returns the indices of those whose sides are both free.

    Pair i offers `items[i]` to `takers[i]`, such as an object to a detection. Each taker's pairs must come
    together, with its first choice first. A pair marked `shared` leaves its item free, as a crowd stays.
    """
    granted, taken, served = [], set(), -1
    keeps_free = [False] * len(items) if shared is None else shared.tolist()
    for index, (taker, item) in enumerate(zip(takers.tolist(), items.tolist(), strict=True)):
        if taker != served and item not in taken:
            granted.append(index)
            served = taker
            if not keeps_free[index]:
                taken.add(item)
    return np.array(granted, int)
