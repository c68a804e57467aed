"""The interface of every mapping."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping.placement import Placement
from mao_yolo.core.resampling import size_of

MAX_SIDE = 8192
"""The longest side of a canvas that a user may ask for, in pixels."""
STRIDE = 32
"""The sides of a canvas other than the trained one are multiples of this."""


def round_up_size(size: Any, step: int = STRIDE) -> Size:
    """Return a canvas size that a network whose largest stride is `step` can take."""
    valid = isinstance(size, list | tuple) and len(size) == 2
    if not (valid and all(isinstance(side, int) and 0 < side <= MAX_SIDE for side in size)):
        raise UserError(f"The size must be a width and a height of at most {MAX_SIDE} pixels, not {size}.")
    width, height = (-(-side // step) * step for side in size)
    return width, height


@dataclass(frozen=True)
class CanvasMapping(ABC):
    """A model's rule for putting images of any size on its canvas."""

    canvas_wh: Size
    stretch: float = 1.0
    """How much more a typical object is scaled vertically than horizontally."""

    @abstractmethod
    def place(self, image_wh: Size) -> Placement:
        """Say how an image of that size lies on the canvas. No pixels are touched, so this is cheap."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Return the plain values that checkpoints and exports store, for `mapping_from_dict`."""

    def place_pixels(self, pixels: np.ndarray, image_wh: Size) -> Placement:
        """Place an image by what it shows as well. The pixels may have been decoded at a reduced size."""
        return self.place(image_wh)

    def draw(self, image: np.ndarray) -> np.ndarray:
        """Return the canvas with the image on it, for a caller who has no boxes to move."""
        return self.place_pixels(image, size_of(image)).draw(image)

    def resized(self, canvas_wh: Size) -> Self:
        """Return the same mapping onto a canvas of another size."""
        return replace(self, canvas_wh=canvas_wh)

    def canvas_for(self, image_wh: Size) -> Size:
        """Return the size of the canvas that an image of that size gets."""
        return self.canvas_wh

    @property
    def any_canvas(self) -> bool:
        """Whether the model's exported graph takes a canvas of any size that is a multiple of the stride."""
        return False

    def for_graph(self) -> "CanvasMapping":
        """Return the mapping that keeps to the canvases which the model's exported graph takes."""
        return self

    def for_tiles(self) -> "CanvasMapping":
        """Return the mapping for a piece of an image, in which objects may lie anywhere."""
        return self

    @property
    def tile_wh(self) -> Size:
        """The size of a tile that fills the canvas, with its less shrunk axis at full resolution."""
        width, height = self.canvas_wh
        return round(width * max(self.stretch, 1)), round(height / min(self.stretch, 1))

    @property
    def typical_aspect(self) -> float:
        """The width over the height of an image that fills the canvas."""
        return self.canvas_wh[0] * self.stretch / self.canvas_wh[1]
