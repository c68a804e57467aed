"""Focus: a fixed resampling that spends the canvas where one camera's small objects are.

After FOVEA (Thavamani, Li, Cebron and Ramanan, ICCV 2021), with a data set's prior as the saliency.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.mapping.base import CanvasMapping
from mao_yolo.core.mapping.letterbox import Letterbox
from mao_yolo.core.mapping.placement import Placement
from mao_yolo.core.resampling import Knots, resample

SAME_SHAPE = 1.1
"""An image counts as the camera's while their ratios of width to height are within this factor."""


def same_shape(aspect: Any, other: float) -> Any:
    """Say whether an aspect ratio, or each in an array of them, is within `SAME_SHAPE` of the other."""
    return (aspect < other * SAME_SHAPE) & (other < aspect * SAME_SHAPE)


@dataclass(frozen=True, kw_only=True)
class Focus(CanvasMapping):
    """Warps each axis of the camera's images on its own, so boxes stay boxes, and fills the canvas.

    Nothing is known about where objects lie in an image of another shape. It is letterboxed, with the
    `stretch` that the camera's objects typically get.
    """

    aspect: float
    """The camera's width over its height."""
    across: Knots
    """Where evenly spaced places from the image's left edge to its right lie, as shares of the canvas."""
    down: Knots
    """The same from top to bottom. Both rise from 0 to 1, and are linear between their values."""

    def __post_init__(self) -> None:
        for knots in (self.across, self.down):
            if len(knots) < 2 or knots[0] != 0 or knots[-1] != 1 or not (np.diff(knots) > 0).all():
                raise ValueError("a focus must rise from 0 to 1 along each axis")

    def place(self, image_wh: Size) -> Placement:
        if not self.applies_to(image_wh):
            return self.for_tiles().place(image_wh)
        return WarpedPlacement(image_wh, self.canvas_wh, self.canvas_wh, self.across, self.down)

    def to_dict(self) -> dict[str, Any]:
        warp = {"aspect": self.aspect, "across": list(self.across), "down": list(self.down)}
        return {"kind": "focus", "canvas_wh": list(self.canvas_wh), "stretch": self.stretch, **warp}

    def resized(self, canvas_wh: Size) -> Self:
        across, down = np.divide(canvas_wh, self.canvas_wh).tolist()
        return replace(self, canvas_wh=canvas_wh, stretch=self.stretch * down / across)

    def applies_to(self, image_wh: Size) -> bool:
        return bool(same_shape(image_wh[0] / image_wh[1], self.aspect))

    def for_tiles(self) -> Letterbox:
        return Letterbox(self.canvas_wh, self.stretch)

    @property
    def typical_aspect(self) -> float:
        return self.aspect

    def unwarped(self) -> Letterbox:
        """Return a letterbox high enough for the camera's whole image, at the scale of a strip of it."""
        width = self.canvas_wh[0]
        return Letterbox((width, math.ceil(width * self.stretch / self.aspect * SAME_SHAPE)), self.stretch)


@dataclass(frozen=True)
class WarpedPlacement(Placement):
    """An image that a `Focus` has warped to fill the canvas."""

    across: Knots
    down: Knots

    @property
    def finest_wh(self) -> np.ndarray:
        return (
            np.array([np.diff(warped).max() * (len(warped) - 1) for _, warped in self._axes]) * self.fitted_wh
        )

    def shrink(self, image: np.ndarray) -> np.ndarray:
        return resample(image, self.fitted_wh, self.across, self.down)

    def shares(self, xyxy: np.ndarray) -> np.ndarray:
        return _interpolate(super().shares(xyxy), self._axes)

    def _from_shares(self, shares: np.ndarray) -> np.ndarray:
        return super()._from_shares(_interpolate(shares, [axis[::-1] for axis in self._axes]))

    @property
    def _axes(self) -> list[np.ndarray]:
        return [_lookup_table(self.across), _lookup_table(self.down)]


@lru_cache(16)
def _lookup_table(knots: Knots) -> np.ndarray:
    """Return two rows: places along an axis before the warp, and after it."""
    return np.stack([np.linspace(0, 1, len(knots)), knots])


def _interpolate(xyxy: np.ndarray, tables: list[np.ndarray]) -> np.ndarray:
    moved = np.empty(xyxy.shape)
    for axis, (before, after) in enumerate(tables):
        moved[..., axis::2] = np.interp(xyxy[..., axis::2], before, after)
    return moved
