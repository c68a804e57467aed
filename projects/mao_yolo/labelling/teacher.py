"""A model that is run as thoroughly as pays, since its boxes become labels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.class_choice import ClassChoice, with_classes
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import ShapedLetterbox, round_up_size
from mao_yolo.core.resampling import size_of
from mao_yolo.core.suppression import NO_CAP, Suppression
from mao_yolo.labelling.fusion import SAME_OBJECT, SURE, fuse, labels_of, with_small_objects
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.pipeline import Pipeline

_SCALES = (0.75, 1, 1.5, 2)
"""Multiples of a ready model's own size, of which each image gets three."""
_MOST_ENLARGEMENT = 1.3
_SMALL_PX = 32
"""On the largest canvas, objects below this size are also sought in tiles."""
_TILES_PAY = 1.2
"""How many times as many sure boxes the tiles must give."""


class View(NamedTuple):
    canvas_wh: Size | None
    """None stands for the model's own."""
    mirrored: bool


class Teacher:
    """Labels images with the fused boxes of several views.

    A ready model has seen objects of every size, so it gets three scales, the middle one mirrored. Any other
    model knows only the scale of its training, so it gets the image and its mirror image.

    Args:
        detector: the model on its own canvas.
        open_at: opens the same model on another canvas.
    """

    def __init__(self, detector: Detector, open_at: Callable[[Size], Detector], classes: ClassChoice) -> None:
        self._own, self._open_at, self.classes = detector, cache(open_at), tuple(classes)
        settings = Suppression(0.02, SAME_OBJECT, NO_CAP, 3000, multi_label=False)
        self._suppression = with_classes(replace(detector.card, suppression=settings), classes).suppression

    def views(self, image_wh: Size) -> list[View]:
        """List the views of an image of that size, the largest last."""
        if not isinstance(mapping := self._own.card.mapping, ShapedLetterbox):
            return [View(None, False), View(None, True)]
        side = mapping.canvas_wh[0]
        scales = _SCALES[1:] if _SCALES[-1] * side <= _MOST_ENLARGEMENT * max(image_wh) else _SCALES[:-1]
        squares = (round_up_size((round(side * scale),) * 2) for scale in scales)
        return [View(ShapedLetterbox(each).canvas_for(image_wh), i == 1) for i, each in enumerate(squares)]

    def glance(self, images: Sequence[np.ndarray]) -> list[Detections]:
        """Return the sure objects of one quick look at each image."""
        return self._run(self._own, images, replace(self._suppression, score_thr=SURE))

    def label(self, images: Sequence[np.ndarray], tiled: bool) -> list[Detections]:
        """Return each image's labels and, with scores below `SURE`, its ignore regions."""
        sizes, found = list(map(size_of, images)), {}
        for size_wh in set(sizes):
            alike = [image for image, own in zip(images, sizes, strict=True) if own == size_wh]
            found[size_wh] = iter(self._detect(alike, size_wh, tiled))
        return [labels_of(next(found[size_wh])) for size_wh in sizes]

    def tiles_pay(self, samples: Sequence[np.ndarray]) -> bool:
        """Try whether tiles find clearly more objects, in the samples that even the largest view shrinks."""
        large = [image for image in samples if self._shrinking(size_of(image)) > 1.4]
        whole, tiled = (
            sum(int((each.scores >= 0.5).sum()) for each in self.label(large, tiled))
            for tiled in (False, True)
        )
        return tiled > _TILES_PAY * whole + 2

    def _detector(self, view: View) -> Detector:
        return self._open_at(view.canvas_wh) if view.canvas_wh else self._own

    def _shrinking(self, image_wh: Size) -> float:
        """Return how many of an image's pixels lie across each one of its largest canvas."""
        canvas_wh = self.views(image_wh)[-1].canvas_wh or self._own.mapping.canvas_for(image_wh)
        return max(image_wh) / max(canvas_wh)

    def _run(self, model: Pipeline, images: Sequence[np.ndarray], settings: Suppression) -> list[Detections]:
        return [replace(found, classes=self.classes) for _, found in model.detect_all(images, settings)]

    def _look(self, view: View, images: Sequence[np.ndarray], width: int) -> list[Detections]:
        if not view.mirrored:
            return self._run(self._detector(view), images, self._suppression)
        found = self._run(self._detector(view), [cv2.flip(image, 1) for image in images], self._suppression)
        signs, shift = np.array([-1, 1, -1, 1]), np.array([width, 0, width, 0])
        return [replace(each, boxes=each.boxes[:, [2, 1, 0, 3]] * signs + shift) for each in found]

    def _detect(self, images: Sequence[np.ndarray], size_wh: Size, tiled: bool) -> list[Detections]:
        views = self.views(size_wh)
        looks = [self._look(view, images, size_wh[0]) for view in views]
        whole = [fuse(each) for each in zip(*looks, strict=True)]
        if not tiled:
            return whole
        # Tiles have the image's shape, so they fit its canvas, and enlarge it at most twice.
        shrinking = self._shrinking(size_wh)
        width, height = (max(round(side / np.clip(shrinking, 1.4, 2)), 32) for side in size_wh)
        tiles = Pipeline(self._detector(views[-1]).backend, lambda note: None, (width, height))
        small = self._run(tiles, images, replace(self._suppression, score_thr=SURE / 2))
        return [with_small_objects(*pair, _SMALL_PX * shrinking) for pair in zip(whole, small, strict=True)]
