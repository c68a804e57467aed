"""The usual mapping of YOLO models."""

import math
from dataclasses import dataclass
from typing import Any, Self

from mao_yolo.core.boxes import Size
from mao_yolo.core.mapping.base import STRIDE, CanvasMapping
from mao_yolo.core.mapping.placement import Placement

_LEAST_SCALE = 0.7


@dataclass(frozen=True)
class Letterbox(CanvasMapping):
    """Scales an image evenly until it fits the canvas, and centres it between grey bars."""

    def place(self, image_wh: Size) -> Placement:
        width, height = image_wh[0], image_wh[1] * self.stretch
        scale = min(self.canvas_wh[0] / width, self.canvas_wh[1] / height)
        fitted_wh = max(round(width * scale), 1), max(round(height * scale), 1)
        return Placement(image_wh, self.canvas_wh, fitted_wh)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "letterbox", "canvas_wh": list(self.canvas_wh)}


@dataclass(frozen=True, kw_only=True)
class FollowingLetterbox(Letterbox):
    """A letterbox that takes another canvas for an image that its own would shrink far more than in training.

    There are only four others, because a runtime needs seconds to prepare for each.
    """

    long_side: int
    """The length that a typical training image's longer side had on the canvas."""

    @classmethod
    def of(cls, canvas_wh: Size, aspect: float | None) -> Self:
        """Take the training images to have had that width over height, or else the canvas's."""
        typical_wh = (round(aspect * 10_000), 10_000) if aspect else canvas_wh
        return cls(canvas_wh, long_side=max(Letterbox(canvas_wh).place(typical_wh).fitted_wh))

    def scale_on(self, canvas_wh: Size, image_wh: Size) -> float:
        """Return an image's size on a canvas, as a share of its size at the scale of training."""
        return min(canvas_wh[0] / image_wh[0], canvas_wh[1] / image_wh[1]) * max(image_wh) / self.long_side

    def canvas_for(self, image_wh: Size) -> Size:
        """Return the trained canvas if it serves, and else the smallest other one that holds the image."""
        if self.scale_on(self.canvas_wh, image_wh) >= _LEAST_SCALE:
            return self.canvas_wh
        long, wide, photo = (math.ceil(self.long_side * x / STRIDE) * STRIDE for x in (1, 9 / 16, 3 / 4))
        choices = (long, wide), (wide, long), (long, photo), (long, long)
        return next(each for each in choices if self.scale_on(each, image_wh) > 0.97)

    def place(self, image_wh: Size) -> Placement:
        if (canvas_wh := self.canvas_for(image_wh)) == self.canvas_wh:
            return super().place(image_wh)
        return Letterbox(canvas_wh).place(image_wh)


@dataclass(frozen=True)
class ShapedLetterbox(Letterbox):
    """A ready model's letterbox, which cuts the grey bars off its square canvas.

    The short side has one of four lengths, because a runtime needs seconds to prepare for each canvas.
    """

    def canvas_for(self, image_wh: Size) -> Size:
        """Return the smallest canvas that holds the image, such as 640x192, 640x384 or 640x480."""
        long = self.canvas_wh[0]
        needed = 0.97 * long * min(image_wh) / max(image_wh)
        sides = (math.ceil(long * share / STRIDE) * STRIDE for share in (0.3, 9 / 16, 3 / 4, 1))
        short = next(side for side in sides if side >= needed)
        return (long, short) if image_wh[0] >= image_wh[1] else (short, long)

    def place(self, image_wh: Size) -> Placement:
        return Letterbox(self.canvas_for(image_wh)).place(image_wh)

    def resized(self, canvas_wh: Size) -> Letterbox:  # type: ignore[override]
        """A size that the user asks for is fixed."""
        return Letterbox(canvas_wh)

    def for_graph(self) -> Letterbox:
        return Letterbox(self.canvas_wh)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"kind": "shaped letterbox"}
