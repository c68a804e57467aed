"""The mapping from an image to the network's canvas and back, for training and prediction alike."""

from dataclasses import dataclass, replace
from typing import Any, Self

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, clip
from mao_yolo.core.detections import Detections
from mao_yolo.core.resampling import resize, size_of

GREY = 114
"""The canvas's colour where there is no image."""


@dataclass(frozen=True)
class Letterbox:
    """Scales an image evenly to fit the canvas, and centres it. `Focus` is the uneven kind."""

    canvas_wh: Size
    stretch: float = 1.0
    """How much more it is scaled down the image than across it."""

    def resized(self, canvas_wh: Size) -> Self:
        """The same mapping onto a canvas of another size."""
        return replace(self, canvas_wh=canvas_wh)

    def even(self) -> "Letterbox":
        """The mapping for a piece of an image, such as a tile, in which objects may be anywhere."""
        return Letterbox(self.canvas_wh, self.stretch)

    @property
    def capacity(self) -> Size:
        """The image that fills the canvas evenly, with its less shrunk axis at its own size."""
        width, height = self.canvas_wh
        return round(width * max(self.stretch, 1)), round(height / min(self.stretch, 1))

    def applies_to(self, image_wh: Size) -> bool:
        """Whether it was made for images of that shape."""
        return True

    def fitted(self, image_wh: Size) -> Size:
        """The size that an image has on the canvas."""
        width, height = image_wh[0], image_wh[1] * self.stretch
        scale = min(self.canvas_wh[0] / width, self.canvas_wh[1] / height)
        return max(round(width * scale), 1), max(round(height * scale), 1)

    def finest(self, image_wh: Size) -> np.ndarray:
        """The size that an image would have if all of it were scaled like its most magnified part."""
        return np.array(self.fitted(image_wh))

    def shrink(self, image: np.ndarray, image_wh: Size) -> np.ndarray:
        """The image as it looks on the canvas, without borders, and perhaps smaller than `fitted`."""
        return resize(image, min(size_of(image), self.fitted(image_wh), key=np.prod))

    def place(self, shrunk: np.ndarray, image_wh: Size) -> np.ndarray:
        """The canvas with what `shrink` gave on it."""
        width, height = self.fitted(image_wh)
        left, top = self._corner((width, height))
        right, bottom = self.canvas_wh[0] - width - left, self.canvas_wh[1] - height - top
        fitted = resize(shrunk, (width, height))
        return cv2.copyMakeBorder(fitted, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(GREY,) * 3)

    def draw(self, image: np.ndarray, image_wh: Size | None = None) -> np.ndarray:
        """The canvas with the image on it. Give the original `image_wh` for one decoded at a reduced size."""
        image_wh = image_wh or size_of(image)
        return self.place(self.shrink(image, image_wh), image_wh)

    def shares(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        """Boxes in the image as shares of the sides of what `shrink` gives."""
        return xyxy / (image_wh * 2)

    def to_canvas(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        fitted = self.fitted(image_wh)
        return self.shares(xyxy, image_wh) * (fitted * 2) + self._corner(fitted) * 2

    def to_image(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        """The inverse of `to_canvas`, cut to the image."""
        fitted = self.fitted(image_wh)
        shares = (xyxy - self._corner(fitted) * 2) / (fitted * 2)
        return clip(self._from_shares(shares, image_wh), image_wh).astype(xyxy.dtype)

    def restore(self, found: Detections, image_wh: Size) -> Detections:
        """Detections on the canvas as detections in the image, less those that lie wholly outside it."""
        boxes = self.to_image(found.boxes, image_wh)
        return replace(found, boxes=boxes)[area(boxes) > 0]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "letterbox", "canvas_wh": list(self.canvas_wh)}

    def _from_shares(self, shares: np.ndarray, image_wh: Size) -> np.ndarray:
        return shares * (image_wh * 2)

    def _corner(self, fitted_wh: Size) -> tuple[int, int]:
        return (self.canvas_wh[0] - fitted_wh[0]) // 2, (self.canvas_wh[1] - fitted_wh[1]) // 2
