"""Spends the canvas on the part of an image that the user has asked about."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mao_yolo.core.boxes import box_wh, centres, clip, per_corner
from mao_yolo.core.mapping.base import STRIDE
from mao_yolo.core.mapping.placement import Placement

Window = tuple[float, float, float, float]
"""A rectangle of an image, in xyxy pixels."""
_MARGIN = 0.1
"""This share of the image is kept around a window, for the objects that reach out of it."""
_MOST_ZOOM = 2
"""Objects must stay near the sizes that the model knows."""


def _on_canvas(placement: Placement, window: Window) -> np.ndarray:
    margins = _MARGIN * np.multiply(per_corner(placement.image_wh), (-1, -1, 1, 1))
    return placement.to_canvas(clip(np.add(window, margins), placement.image_wh))


@lru_cache(16)
def trimmed(placement: Placement, window: Window) -> Placement:
    """Cut the canvas down to the cells that hold the window, which is faster and leaves the scale alone."""
    cells, whole = _on_canvas(placement, window) / STRIDE, np.array(placement.canvas_wh)
    start = np.minimum(np.floor(cells[:2]) * STRIDE, whole - STRIDE)
    end = np.clip(np.ceil(cells[2:]) * STRIDE, start + STRIDE, whole)
    corner = placement.to_canvas(np.zeros(4))[:2] - start
    return replace(placement, canvas_wh=_whole(end - start), corner_xy=_whole(corner))


@lru_cache(16)
def magnified(placement: Placement, window: Window) -> Placement:
    """Enlarge the image until the window fills the canvas, which is sharper where the canvas is fixed."""
    box, canvas = _on_canvas(placement, window), np.array(placement.canvas_wh)
    fills = (canvas / np.maximum(box_wh(box), 1)).min()
    zoom = max(min(fills, _MOST_ZOOM, *np.divide(placement.image_wh, placement.fitted_wh)), 1)
    fitted = np.round(np.multiply(placement.fitted_wh, zoom))
    centre = (centres(box) - placement.to_canvas(np.zeros(4))[:2]) * zoom
    corner = np.clip(canvas / 2 - centre, np.minimum(canvas - fitted, 0), np.maximum(canvas - fitted, 0))
    return replace(placement, fitted_wh=_whole(fitted), corner_xy=_whole(corner))


def _whole(pair: np.ndarray) -> tuple[int, int]:
    return round(pair[0]), round(pair[1])
