"""Small objects in large images: detect in overlapping tiles, and join what the seams cut."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from mao_yolo.core.boxes import Size, area, intersection, iou
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.resampling import size_of
from mao_yolo.core.suppression import Suppression

MOST_TILES, SMALLEST_TILE = 10_000, 32
_SAME, _SEEN_WHOLE = 0.5, 0.8
_NEAR_EDGE = 0.01
"""A box that ends within this share of a tile's side from a seam may go on beyond it."""
SUPPORT = 0.25
"""Only a detection with at least this share of another's score can change that one's box."""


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
        self,
        image: np.ndarray,
        detect: Callable[[Iterable[np.ndarray], Suppression], Iterable[Detections]],
        suppression: Suppression,
    ) -> Detections:
        """Detect in each view and merge. `detect` gives the detections of several images, in their order.

        The views are searched down to the lowest score that can change a reported box. So a higher threshold
        gives the same boxes, less those below it.
        """
        views = self.views(size_of(image))
        crops = (image[top:bottom, left:right] for left, top, right, bottom in views)
        lowered = replace(suppression, score_thr=suppression.score_thr * (SUPPORT if len(views) > 1 else 1))
        return merge(views, list(detect(crops, lowered)), suppression.score_thr)[: suppression.max_per_img]


def _duplicates(
    views: np.ndarray, rows: list[np.ndarray], found: Detections, cut: np.ndarray
) -> Iterator[list[int]]:
    """Yield the pairs of detections from different views that show one object where the views overlap."""
    for first, view in enumerate(views):
        later = first + 1 + np.flatnonzero(intersection(view, views[first + 1 :]))
        for second in later if len(rows[first]) else ():
            low, high = np.maximum(view, views[second])[:2], np.minimum(view, views[second])[2:]
            shared = np.hstack([low, high])
            near = [rows[i][intersection(found.boxes[rows[i]], shared) > 0] for i in (first, second)]
            ours, theirs = (found.boxes[each].clip(np.tile(low, 2), np.tile(high, 2)) for each in near)
            touching = intersection(ours[:, None], theirs) > 0
            i, j = np.nonzero(touching & (found.class_ids[near[0], None] == found.class_ids[near[1]]))
            pairs, ours, theirs = np.stack([near[0][i], near[1][j]], -1), ours[i], theirs[j]
            # A piece cut by a seam is often boxed loosely, so it need only lie inside an object seen whole.
            inside = intersection(ours, theirs)[:, None] / area(found.boxes[pairs])
            overlap = np.maximum(iou(ours, theirs), (inside * (cut[pairs] & ~cut[pairs[:, ::-1]])).max(1))
            yield from pairs[overlap > _SAME].tolist()


class _Copies:
    """The detections of all views in the image's pixels, and which of them show the same object."""

    def __init__(self, views: np.ndarray, detections: list[Detections]) -> None:
        counts = [len(each) for each in detections]
        self._view = view = np.repeat(views, counts, 0)
        boxes, scores, class_ids = (
            np.concatenate([getattr(each, name) for each in detections])
            for name in ("boxes", "scores", "class_ids")
        )
        boxes = boxes + np.tile(view[:, :2], 2).astype(boxes.dtype)
        margin = np.tile(view[:, 2:] - view[:, :2], 2) * _NEAR_EDGE
        self._cut = ((np.abs(boxes - view) <= margin) & (view != views[-1])).any(1)
        self.found = Detections(boxes, scores, class_ids, detections[0].classes)
        self.settled = np.zeros(len(scores), bool)
        self._others: list[list[int]] = [[] for _ in scores]
        rows = np.split(np.arange(len(scores)), np.cumsum(counts)[:-1])
        for one, other in _duplicates(views, rows, self.found, self._cut):
            self._others[one].append(other)
            self._others[other].append(one)

    def _strong(self, index: int, least: float) -> list[int]:
        return [other for other in self._others[index] if self.found.scores[other] >= least]

    def _is_piece(self, index: int, least: float) -> bool:
        """A box can stop short of a seam and still be a piece: another view shows the object going on."""
        if self._cut[index] or not (strong := self._strong(index, least)):
            return bool(self._cut[index])
        others = self.found.boxes[strong]
        return bool((intersection(others, self._view[index]) < _SEEN_WHOLE * area(others)).any())

    def _wholes(self, index: int, least: float) -> list[int]:
        """List the unsettled copies of a piece that show its whole object."""
        strong = self._strong(index, least)
        return [other for other in strong if not self.settled[other] and not self._is_piece(other, least)]

    def settle(self, leader: int) -> np.ndarray:
        """Return the box of the object that the best unsettled detection shows, and settle its copies."""
        boxes, least = self.found.boxes, self.found.scores[leader] * SUPPORT
        self.settled[leader] = True
        wholes = self._wholes(leader, least) if self._is_piece(leader, least) else [leader]
        if wholes:
            whole = max(wholes, key=lambda index: self.found.scores[index])
            self.settled[[whole, *self._others[whole]]] = True
            return boxes[whole]
        chain = [leader]
        for piece in chain:  # which grows as it goes
            joined = [other for other in self._strong(piece, least) if not self.settled[other]]
            self.settled[self._others[piece]] = True
            chain += [other for other in joined if not self._wholes(other, least)]
        return np.hstack([boxes[chain, :2].min(0), boxes[chain, 2:].max(0)])


def merge(views: np.ndarray, detections: list[Detections], score_thr: float = 0) -> Detections:
    """Merge the views' detections into the image's, by falling score. The last view is the whole image.

    An object gets the best score among its copies, and the box of the best whole one. Pieces that no view saw
    whole become one box. Objects up to `score_thr` are left out.
    """
    copies = _Copies(views, detections)
    found, order = copies.found, np.argsort(-copies.found.scores, kind="stable")
    passing = order[found.scores[order] > score_thr].tolist()
    boxes = {index: copies.settle(index) for index in passing if not copies.settled[index]}
    merged = np.array(list(boxes.values()), found.boxes.dtype).reshape(-1, 4)
    return replace(found[np.array(list(boxes), int)], boxes=merged)
