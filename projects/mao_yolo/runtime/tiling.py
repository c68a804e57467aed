"""Small objects in large images: detect in overlapping tiles, and join what the seams cut."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mao_yolo.core.boxes import Size, area, intersection, iou
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.resampling import size_of

MOST_TILES, SMALLEST_TILE = 10_000, 32
_SAME, _SEEN_WHOLE = 0.5, 0.8
_NEAR_EDGE = 0.01
"""A box that ends within this share of a tile's side from a seam may go on beyond it."""


@dataclass(frozen=True)
class Tiling:
    """Cuts an image into overlapping tiles, and merges their detections."""

    MOST_OVERLAP: ClassVar[float] = 0.75

    tile_wh: Size
    """A tile's size in the image's pixels."""
    overlap: float = 0.25
    """The least share of a tile that its neighbour has too."""

    def __post_init__(self) -> None:
        if min(self.tile_wh) < SMALLEST_TILE or not 0 <= self.overlap <= self.MOST_OVERLAP:
            raise UserError(
                f"Tiles are at least {SMALLEST_TILE} pixels on a side and overlap by "
                f"0 to {self.MOST_OVERLAP}, not {self.tile_wh[0]}x{self.tile_wh[1]} and {self.overlap}."
            )

    def views(self, image_wh: Size) -> np.ndarray:
        """Return (V, 4) xyxy: evenly spaced tiles, then the whole image, for objects larger than a tile."""
        tile_wh = np.minimum(self.tile_wh, image_wh)
        rest = np.subtract(image_wh, tile_wh)
        counts = np.ceil(rest / (tile_wh * (1 - self.overlap))).astype(int) + 1
        if (total := math.prod(counts)) > MOST_TILES:
            raise UserError(
                f"A {image_wh[0]}x{image_wh[1]} image makes {total:,} tiles; the limit is {MOST_TILES:,}. "
                "Choose a larger --tile."
            )
        starts = (np.linspace(0, last, count).round() for last, count in zip(rest, counts, strict=True))
        corners = np.stack(np.meshgrid(*starts), -1).reshape(-1, 2).astype(int)
        tiles = np.hstack([corners, corners + tile_wh])
        return tiles if total == 1 else np.vstack([tiles, [0, 0, *image_wh]])

    def __call__(
        self, image: np.ndarray, detect: Callable[[Iterable[np.ndarray]], Iterable[Detections]]
    ) -> Detections:
        """Detect in each view and merge. `detect` gives the detections of several images, in their order."""
        views = self.views(size_of(image))
        return merge(views, list(detect(image[top:bottom, left:right] for left, top, right, bottom in views)))


def _duplicates(
    views: np.ndarray, rows: list[np.ndarray], found: Detections, cut: np.ndarray
) -> Iterator[list[int]]:
    """Yield the pairs of detections from different views that show one object where the views overlap."""
    for first, view in enumerate(views):
        later = first + 1 + np.flatnonzero(intersection(view, views[first + 1 :]))
        for second in later if len(rows[first]) else ():
            low, high = np.maximum(view, views[second])[:2], np.minimum(view, views[second])[2:]
            ours, theirs = (
                found.boxes[rows[i]].clip(np.tile(low, 2), np.tile(high, 2)) for i in (first, second)
            )
            pairs = np.stack(np.meshgrid(rows[first], rows[second], indexing="ij"), -1)
            overlap = iou(ours[:, None], theirs)
            # A piece cut by a seam is often boxed loosely, so it need only lie inside an object seen whole.
            inside = intersection(ours[:, None], theirs)[..., None] / np.maximum(
                area(found.boxes[pairs]), 1e-9
            )
            overlap = np.maximum(overlap, (inside * (cut[pairs] & ~cut[pairs[..., ::-1]])).max(-1))
            yield from pairs[(overlap > _SAME) & (np.ptp(found.class_ids[pairs], axis=-1) == 0)].tolist()


def merge(views: np.ndarray, detections: list[Detections]) -> Detections:
    """Merge the views' detections into the image's, by falling score. The last view is the whole image.

    Of an object's copies the best whole one stays. Pieces that no view saw whole become one box.
    """
    counts = [len(each) for each in detections]
    own_view = np.repeat(views, counts, 0)
    boxes, scores, class_ids = (
        np.concatenate([getattr(each, name) for each in detections])
        for name in ("boxes", "scores", "class_ids")
    )
    boxes = boxes + np.tile(own_view[:, :2], 2).astype(boxes.dtype)
    margin = np.tile(own_view[:, 2:] - own_view[:, :2], 2) * _NEAR_EDGE
    cut = ((np.abs(boxes - own_view) <= margin) & (own_view != views[-1])).any(1)
    found = Detections(boxes, scores, class_ids, detections[0].classes)

    duplicates: list[list[int]] = [[] for _ in scores]
    for one, other in _duplicates(
        views, np.split(np.arange(len(scores)), np.cumsum(counts)[:-1]), found, cut
    ):
        duplicates[one].append(other)
        duplicates[other].append(one)
    # A box can stop short of a seam and still be a piece: another view shows the object going on.
    for index in np.flatnonzero(~cut):
        others = boxes[duplicates[index]]
        cut[index] = (intersection(others, own_view[index]) < _SEEN_WHOLE * area(others)).any()
    kept, settled = [], np.zeros(len(scores), bool)
    for index in np.lexsort((-scores, cut)).tolist():
        if settled[index]:
            continue
        kept.append(index)
        group, settled[index] = [index], True
        for member in group:  # grows as it goes, along a chain of pieces
            joined = [duplicate for duplicate in duplicates[member] if not settled[duplicate]]
            settled[joined] = True
            group += joined if cut[index] else []
        boxes[index] = *boxes[group, :2].min(0), *boxes[group, 2:].max(0)
    return found[np.array(sorted(kept, key=lambda index: -scores[index]), int)]
