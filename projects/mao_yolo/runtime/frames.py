"""An image on its way to the network."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import image_size, read_image
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.core.resampling import size_of

Image = str | os.PathLike[str] | np.ndarray
"""A file, or uint8 pixels: (H, W, 3) BGR, (H, W, 4) BGRA or (H, W) grey."""

_REDUCED = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
SAFE, DRAFT = 2.0, 0.95
"""How many of a JPEG's pixels to decode, at least, for each of the canvas's. `DRAFT` costs small objects."""


@dataclass(frozen=True)
class Frame:
    pixels: np.ndarray
    """(H, W, 3) uint8 BGR, perhaps decoded at a reduced size."""
    size_wh: Size
    """Of the original, which boxes refer to."""
    source: Path | int | None = None
    """The image or video file, or the camera."""
    number: int | None = None
    """Within a video, from 0."""

    @classmethod
    def of(cls, image: Image) -> Self:
        if isinstance(image, str | os.PathLike):
            pixels = read_image(Path(image))
            return cls(pixels, size_of(pixels), Path(image))
        return cls(pixels := _as_bgr(image), size_of(pixels))

    @classmethod
    def reduced(cls, path: Path, mapping: CanvasMapping, detail: float = SAFE) -> Self:
        """A JPEG at a half, quarter or eighth of its size, if that leaves `detail`. Else as `of`."""
        if path.suffix.lower() in (".jpg", ".jpeg"):
            size_wh = image_size(path)
            spare = min(np.divide(size_wh, mapping.place(size_wh).finest_wh)) / detail
            if factor := next((each for each in _REDUCED if each <= spare), None):
                pixels = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), _REDUCED[factor])
                if pixels is not None and size_of(pixels) == tuple(-(-side // factor) for side in size_wh):
                    return cls(pixels, size_wh, path)
        return cls.of(path)

    def full(self) -> np.ndarray:
        """The pixels at their original size."""
        reduced = size_of(self.pixels) != self.size_wh
        return read_image(self.source) if reduced and isinstance(self.source, Path) else self.pixels


def _as_bgr(image: object) -> np.ndarray:
    if not isinstance(image, np.ndarray):
        raise UserError(f"An image is a path or a NumPy array, not {type(image).__name__}.")
    if (
        image.dtype != np.uint8
        or image.ndim < 2
        or image.shape[2:] not in ((), (1,), (3,), (4,))
        or not image.size
    ):
        raise UserError(
            f"An image is uint8 BGR of shape (H, W, 3), not {image.dtype} of shape {image.shape}."
        )
    if image.shape[2:] == (3,):
        return image
    return cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if image.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR)
