"""The mapping from an image to the network's canvas and back, for training and prediction alike."""

from dataclasses import dataclass, replace
from typing import Any, Self

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, clip
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import unknown

GREY = 114
"""The canvas's colour where there is no image."""


def size_of(image: np.ndarray) -> Size:
    return image.shape[1], image.shape[0]


def resize(image: np.ndarray, size_wh: Size) -> np.ndarray:
    """Bilinear resampling, after as many halvings as keep it from skipping pixels."""
    while image.shape[1] > 2 * size_wh[0] and image.shape[0] > 2 * size_wh[1]:
        image = cv2.resize(image, ((image.shape[1] + 1) // 2, (image.shape[0] + 1) // 2))
    return image if size_of(image) == size_wh else cv2.resize(image, size_wh)


@dataclass(frozen=True)
class Letterbox:
    """Scales an image to fit the canvas, keeping its shape, and centres it."""

    canvas_wh: Size

    def resized(self, canvas_wh: Size) -> Self:
        """The same mapping onto a canvas of another size."""
        return replace(self, canvas_wh=canvas_wh)

    def fitted(self, image_wh: Size) -> Size:
        """The size that an image has on the canvas."""
        scale = min(self.canvas_wh[0] / image_wh[0], self.canvas_wh[1] / image_wh[1])
        return max(round(image_wh[0] * scale), 1), max(round(image_wh[1] * scale), 1)

    def draw(self, image: np.ndarray, image_wh: Size | None = None) -> np.ndarray:
        """The canvas with the image on it. Give the original `image_wh` for a copy already shrunk."""
        width, height = self.fitted(image_wh or size_of(image))
        left, top = self._corner((width, height))
        right, bottom = self.canvas_wh[0] - width - left, self.canvas_wh[1] - height - top
        fitted = resize(image, (width, height))
        return cv2.copyMakeBorder(fitted, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(GREY,) * 3)

    def to_canvas(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        scale, offset = self._affine(image_wh)
        return xyxy * scale + offset

    def to_image(self, xyxy: np.ndarray, image_wh: Size) -> np.ndarray:
        """The inverse of `to_canvas`, cut to the image."""
        scale, offset = self._affine(image_wh)
        return clip((xyxy - offset) / scale, image_wh).astype(xyxy.dtype)

    def restore(self, found: Detections, image_wh: Size) -> Detections:
        """Detections on the canvas as detections in the image, less those that lie wholly outside it."""
        boxes = self.to_image(found.boxes, image_wh)
        return replace(found, boxes=boxes)[area(boxes) > 0]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "letterbox", "canvas_wh": list(self.canvas_wh)}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        if stored["kind"] != "letterbox":
            raise unknown("image-to-canvas mapping", stored["kind"], ["letterbox"])
        width, height = stored["canvas_wh"]
        return cls((width, height))

    def _corner(self, fitted_wh: Size) -> tuple[int, int]:
        return (self.canvas_wh[0] - fitted_wh[0]) // 2, (self.canvas_wh[1] - fitted_wh[1]) // 2

    def _affine(self, image_wh: Size) -> tuple[np.ndarray, np.ndarray]:
        fitted = self.fitted(image_wh)
        return np.array(fitted * 2) / (image_wh * 2), np.array(self._corner(fitted) * 2)
