"""Picks the frames that are worth labelling, in one pass and in memory that no source's length changes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np

from mao_yolo.core.batches import batched
from mao_yolo.core.detections import Detections
from mao_yolo.data.fingerprints import fingerprint, same_pairs, stack
from mao_yolo.labelling.footage import FRAMES_AT_ONCE, Position

_CHOICE = 3
"""About how many frames are looked at for each one that is picked."""
_THUMBNAIL_WH = (96, 64)
_NOISE = 14
"""Two frames are near-duplicates if no cell of their thumbnails differs by more grey levels."""
_RECENT = 16
_SAMPLES = 6
_EMPTY, _EMPTY_WEIGHT = -1, 0.15
"""Frames without objects are a class of their own, which gets this share of what a real one gets."""


@dataclass
class _Candidate:
    position: Position
    thumbnail: np.ndarray
    fingerprint: np.ndarray
    class_ids: frozenset[int]


def _thumbnail(image: np.ndarray) -> np.ndarray:
    """Return grey cells less their mean, so that a change of exposure does not make a new picture."""
    cells = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), _THUMBNAIL_WH, interpolation=cv2.INTER_AREA)
    return cells.astype(np.int16) - np.int16(round(cells.mean()))


def _are_alike(one: np.ndarray, other: np.ndarray) -> bool:
    """The largest difference decides, so a fixed camera's frame in which one person has moved is new."""
    return bool(np.abs(one - other).max() <= _NOISE)


def spread(weights: np.ndarray, count: int) -> np.ndarray:
    """Return `count` different indices, at even steps of the summed weights. The heaviest are all taken."""
    if count >= len(weights):
        return np.arange(len(weights))
    heaviest = np.argsort(-weights, kind="stable")
    rests = np.cumsum(weights[heaviest][::-1])[::-1][:count]
    certain = heaviest[: np.argmax(weights[heaviest[:count]] * np.arange(count, 0, -1) < rests)]
    others = np.setdiff1d(np.arange(len(weights)), certain)
    sums, steps = np.cumsum(weights[others]), count - len(certain)
    return np.union1d(certain, others[np.searchsorted(sums, (np.arange(steps) + 0.5) * sums[-1] / steps)])


def _weights(candidates: Sequence[_Candidate]) -> np.ndarray:
    """Give each class the same weight in all, and share it among its frames by how much they have changed."""
    steps = (np.abs(b.thumbnail - a.thumbnail).mean() for a, b in pairwise(candidates))
    change = np.sqrt(np.fromiter(steps, float)) + 0.1
    change = np.concatenate([[np.median(change)], change])
    weights = np.zeros(len(candidates))
    for class_id in frozenset().union(*(each.class_ids for each in candidates)):
        own = change * [class_id in each.class_ids for each in candidates]
        weights += own / own.sum() * (_EMPTY_WEIGHT if class_id == _EMPTY else 1)
    return weights


@dataclass
class Picker:
    """Looks at frames at even steps, drops near-duplicates, and picks among the rest.

    Ask `is_due` of every frame in turn, and hand those that are to `look_at`.

    Args:
        count: how many frames to pick at most.
        expected: about how many there are. If that is too low, the steps are lengthened on the way.
        glance: finds the objects in some images, so that rare classes are kept. None picks by change alone.
    """

    count: int
    expected: int
    glance: Callable[[Sequence[np.ndarray]], list[Detections]] | None
    passed: int = 0
    """How many frames there were."""
    duplicates: int = 0
    samples: list[np.ndarray] = field(default_factory=list)
    """A few frames from all over the sources."""

    def __post_init__(self) -> None:
        self._stride = max(self.expected // (_CHOICE * self.count), 1)
        self._candidates: list[_Candidate] = []

    @property
    def looks(self) -> int:
        """About how many frames will be due."""
        return -(-self.expected // self._stride)

    def is_due(self, position: Position) -> bool:
        self.passed += 1
        return (self.passed - 1) % self._stride == 0

    def look_at(self, frames: Iterable[tuple[Position, np.ndarray]]) -> None:
        for batch in batched(self._distinct(frames), FRAMES_AT_ONCE):
            found = self.glance([image for _, image in batch]) if self.glance else ()
            for (candidate, _), own in zip(batch, found, strict=False):
                candidate.class_ids = frozenset(own.class_ids.tolist()) or candidate.class_ids
            self._candidates += [candidate for candidate, _ in batch]
            if len(self._candidates) > 4 * _CHOICE * self.count:
                self._candidates, self._stride = self._choose(len(self._candidates) // 2), 2 * self._stride

    def picked(self) -> list[Position]:
        """Return the picked frames in their order."""
        candidates = self._candidates
        pairs = same_pairs(stack([each.fingerprint for each in candidates]))
        copies = {b for a, b in pairs if _are_alike(candidates[a].thumbnail, candidates[b].thumbnail)}
        self._candidates = [each for index, each in enumerate(candidates) if index not in copies]
        self.duplicates += len(copies)
        return [each.position for each in self._choose(self.count)]

    def _choose(self, count: int) -> list[_Candidate]:
        if len(candidates := self._candidates) <= count:
            return candidates
        return [candidates[index] for index in spread(_weights(candidates), count)]

    def _distinct(
        self, frames: Iterable[tuple[Position, np.ndarray]]
    ) -> Iterator[tuple[_Candidate, np.ndarray]]:
        recent, rng, seen = deque[np.ndarray](maxlen=_RECENT), np.random.default_rng(0), 0
        for position, image in frames:
            thumbnail = _thumbnail(image)
            if any(_are_alike(thumbnail, other) for other in recent):
                self.duplicates += 1
                continue
            recent.appendleft(thumbnail)
            if (seen := seen + 1) <= _SAMPLES:
                self.samples.append(image)
            elif (place := rng.integers(seen)) < _SAMPLES:
                self.samples[place] = image
            yield _Candidate(position, thumbnail, fingerprint(image), frozenset([_EMPTY])), image
