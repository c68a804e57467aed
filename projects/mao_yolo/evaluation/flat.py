"""A whole split's objects and detections as flat arrays, so that nothing loops over images."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from mao_yolo.core.annotations import IGNORE_REGION, Split
from mao_yolo.core.boxes import area, intersection, iou
from mao_yolo.core.detections import Detections

_PAIRS_AT_ONCE = 1 << 16
"""Bounds the memory that crowded images take, and keeps the arrays in the processor's cache."""


def _join(parts: Sequence[np.ndarray], dtype: type, shape: tuple[int, ...] = ()) -> np.ndarray:
    return np.concatenate([np.zeros((0, *shape), dtype), *parts]).astype(dtype, copy=False)


@dataclass(frozen=True)
class Rows:
    """N boxes from many images. Index it with a mask or an index array to keep some."""

    images: np.ndarray
    """(N,) positions in the split."""
    boxes: np.ndarray
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.images)

    def __getitem__(self, keep: np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[keep] for field in fields(self)))


@dataclass(frozen=True)
class Objects(Rows):
    """The labelled objects, in file order."""

    ignored: np.ndarray
    crowd: np.ndarray
    areas: np.ndarray
    """COCO's mask area where the labels state it, and else the box's."""

    @classmethod
    def of(cls, split: Split) -> Self:
        """Takes every object of the split, including those labelled `LEFT_OUT`."""
        each = split.annotations
        return cls(
            np.repeat(np.arange(len(each)), [len(a.labels) for a in each]),
            _join([a.boxes for a in each], float, (4,)),
            _join([a.labels for a in each], int),
            _join([a.ignored for a in each], bool),
            _join([np.zeros(len(a.labels), bool) if a.crowd is None else a.crowd for a in each], bool),
            _join([area(a.boxes) if a.area is None else a.area for a in each], float),
        )


@dataclass(frozen=True)
class Found(Rows):
    """The detections in all images of a split."""

    scores: np.ndarray

    @classmethod
    def of(cls, split: Split, detections: Sequence[Detections]) -> Self:
        """Joins one `Detections` for each of the split's images, keeping their order."""
        if len(detections) != len(split):
            raise ValueError(f"{len(split)} images need as many Detections, not {len(detections)}")
        if others := {found.classes for found in detections} - {split.classes}:
            raise ValueError(f"the split has the classes {split.classes}, its detections {others.pop()}")
        return cls(
            np.repeat(np.arange(len(detections)), [len(found) for found in detections]),
            _join([found.boxes for found in detections], float, (4,)),
            _join([found.class_ids for found in detections], int),
            _join([found.scores for found in detections], float),
        )

    def ranked(self) -> Self:
        """Sorts by falling score. Equal scores keep their order."""
        return self[np.argsort(-self.scores, kind="stable")]

    def by_image(self, split: Split) -> list[Detections]:
        """Returns one `Detections` for each image, as `of` takes them."""
        return [
            Detections(self.boxes[rows], self.scores[rows], self.labels[rows], split.classes)
            for rows in rows_by_value(self.images, len(split))
        ]


def rows_by_value(values: np.ndarray, count: int) -> list[np.ndarray]:
    """For each value below `count`, the rising indices of the rows that have it."""
    order = np.argsort(values.astype(np.min_scalar_type(count)), kind="stable")  # radix sort when narrow
    return np.split(order, np.cumsum(np.bincount(values, minlength=count)))[:count]


class Pairs(NamedTuple):
    """Detections and objects that overlap, as row indices."""

    found: np.ndarray
    objects: np.ndarray
    overlaps: np.ndarray

    def take(self, keep: np.ndarray) -> "Pairs":
        return Pairs(self.found[keep], self.objects[keep], self.overlaps[keep])

    def best(self) -> "Pairs":
        """Each detection's pair of highest overlap; of equals, that with the earlier object."""
        ordered = self.take(np.lexsort((self.objects, -self.overlaps, self.found)))
        return ordered.take(np.unique(ordered.found, return_index=True)[1])


def share_inside(boxes: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """The part of each box's area that lies in its region."""
    return intersection(boxes, regions) / np.maximum(area(boxes), 1e-12)


def overlapping(
    found: Rows,
    objects: Rows,
    least: float,
    *,
    same_class: bool = True,
    measure: Callable[[np.ndarray, np.ndarray], np.ndarray] = iou,
) -> Pairs:
    """The pairs within an image whose `measure(detection, object)` is `least` or more, by detection."""
    found_keys, object_keys = (
        rows.images << 32 | rows.labels + 1 if same_class else rows.images for rows in (found, objects)
    )
    order = np.argsort(object_keys, kind="stable")
    keys, first, sizes = np.unique(object_keys[order], return_index=True, return_counts=True)
    group = np.searchsorted(keys, found_keys)
    partnered = np.flatnonzero(np.append(keys, -1)[group] == found_keys)
    pairs_so_far = np.cumsum(sizes[group[partnered]])
    parts = []
    for rows in np.split(partnered, np.flatnonzero(np.diff(pairs_so_far // _PAIRS_AT_ONCE)) + 1):
        starts, counts = first[group[rows]], sizes[group[rows]]
        left = np.repeat(rows, counts)
        right = order[np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(len(left))]
        overlaps = measure(found.boxes[left], objects.boxes[right])
        parts.append(Pairs(left, right, overlaps).take(overlaps >= least))
    return Pairs(*map(np.concatenate, zip(*parts, strict=True)))


def in_ignore_regions(split: Split, found: Rows) -> np.ndarray:
    """(N,) bool: the detections that lie at least half inside an ignore region, and so are never false."""
    inside = np.zeros(len(found), bool)
    if any(IGNORE_REGION in a.names for a in split.annotations):
        is_region = np.array([name == IGNORE_REGION for a in split.annotations for name in a.names], bool)
        regions = Objects.of(split)[is_region]
        inside[overlapping(found, regions, 0.5, same_class=False, measure=share_inside).found] = True
    return inside
