"""Focus: a fixed resampling that spends the canvas where one camera's small objects are.

After FOVEA (Thavamani, Li, Cebron and Ramanan, ICCV 2021), with a data set's prior as the saliency.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.mapping import Letterbox
from mao_yolo.core.resampling import resample

SAME_SHAPE = 1.1
"""An image counts as the camera's while their ratios of width to height are within this factor."""


def same_shape(aspect: Any, other: float) -> Any:
    return (aspect < other * SAME_SHAPE) & (other < aspect * SAME_SHAPE)


@dataclass(frozen=True, kw_only=True)
class Focus(Letterbox):
    """Bends each axis of the camera's images on its own, so boxes stay boxes, and fills the canvas.

    Nothing is known about where objects lie in an image of another shape. It is letterboxed, with the
    `stretch` that the camera's objects typically get.
    """

    aspect: float
    """The camera's width over its height."""
    across: tuple[float, ...]
    """For evenly spaced places from the image's left edge to its right, their shares of the canvas."""
    down: tuple[float, ...]
    """Likewise from top to bottom. Both rise from 0 to 1, and run straight between their values."""

    def __post_init__(self) -> None:
        for knots in (self.across, self.down):
            if len(knots) < 2 or knots[0] != 0 or knots[-1] != 1 or not (np.diff(knots) > 0).all():
                raise ValueError("a focus must rise from 0 to 1 along each axis")

    def resized(self, canvas_wh: Size) -> Self:
        across, down = np.divide(canvas_wh, self.canvas_wh).tolist()
        return replace(self, canvas_wh=canvas_wh, stretch=self.stretch * down / across)

    def unbent(self) -> Letterbox:
        """The camera's whole image, scaled as `even` scales a strip of it."""
        width = self.canvas_wh[0]
        return Letterbox((width, math.ceil(width * self.stretch / self.aspect * SAME_SHAPE)), self.stretch)

    def applies_to(self, image_wh: Size) -> bool:
        return bool(same_shape(image_wh[0] / image_wh[1], self.aspect))

    def fitted(self, image_wh: Size) -> Size:
        return self.canvas_wh if self.applies_to(image_wh) else super().fitted(image_wh)

    def finest(self, image_wh: Size) -> np.ndarray:
        if not self.applies_to(image_wh):
            return super().finest(image_wh)
        return np.array([np.diff(bent).max() * (len(bent) - 1) for _, bent in self._axes]) * self.canvas_wh

    def shrink(self, image: np.ndarray, image_wh: Size) -> np.ndarray:
        if not self.applies_to(image_wh):
            return super().shrink(image, image_wh)
        return resample(image, self.canvas_wh, self.across, self.down)

    def shares(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        shares = super().shares(xyxy, image_wh)
        return _through(shares, self._axes) if self.applies_to(image_wh) else shares

    def to_dict(self) -> dict[str, Any]:
        own = {"stretch": self.stretch, "aspect": self.aspect, "across": [*self.across], "down": [*self.down]}
        return super().to_dict() | {"kind": "focus", **own}

    def _from_shares(self, shares: np.ndarray, image_wh: Size) -> np.ndarray:
        if self.applies_to(image_wh):
            shares = _through(shares, [axis[::-1] for axis in self._axes])
        return super()._from_shares(shares, image_wh)

    @cached_property
    def _axes(self) -> list[np.ndarray]:
        return [np.stack([np.linspace(0, 1, len(knots)), knots]) for knots in (self.across, self.down)]


def _through(xyxy: np.ndarray, axes: list[np.ndarray]) -> np.ndarray:
    moved = np.empty(xyxy.shape)
    for axis, (before, after) in enumerate(axes):
        moved[..., axis::2] = np.interp(xyxy[..., axis::2], before, after)
    return moved
