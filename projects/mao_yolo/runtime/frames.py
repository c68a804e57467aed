"""An image on its way to the network."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import cv2
import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.images import ImageLike, image_size, read_image, to_bgr
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.core.resampling import size_of
from mao_yolo.core.video.names import Address

if TYPE_CHECKING:
    from mao_yolo.core.video.frame import VideoFrame

MediaSource = Path | Address | int
"""An image or video file, a stream's address, or a camera's number."""

_REDUCED = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
SAFE, DRAFT = 2.0, 0.95
"""How many of a JPEG's pixels to decode, at least, for each of the canvas's. `DRAFT` costs small objects."""


@dataclass(frozen=True)
class Frame:
    """An image or one frame of a video, with where it came from. NumPy takes it as its `full` pixels."""

    pixels: np.ndarray
    """(H, W, 3) uint8 BGR, perhaps decoded at a reduced size."""
    size_wh: Size
    """The original's size, which boxes refer to."""
    source: MediaSource | None = None
    number: int | None = None
    """The frame's index in its video, from 0."""
    time: float | None = None
    """The seconds since its video's first frame."""
    video: "VideoFrame | None" = field(default=None, repr=False)
    """What the video's reader gave, with the rate and the sound."""

    @classmethod
    def of_video(cls, video: "VideoFrame", source: MediaSource, mapping: CanvasMapping | None = None) -> Self:
        """Convert a video's frame. With a mapping, only as many pixels are converted as its canvas needs."""
        size_wh = video.size_wh
        least_wh = mapping.place(size_wh).finest_wh if mapping else None
        return cls(video.bgr(least_wh), size_wh, source, video.number, video.time, video)

    def follows(self, other: "Frame | None") -> bool:
        """Say whether this is a later frame of the other's video, and not of the same file read anew."""
        return other is not None and other.source == self.source and (other.number or 0) <= (self.number or 0)

    @classmethod
    def of(cls, image: ImageLike) -> Self:
        """Decode or convert an image at its full size."""
        pixels = to_bgr(image)
        return cls(pixels, size_of(pixels), Path(image) if isinstance(image, str | os.PathLike) else None)

    @classmethod
    def reduced(cls, path: Path, mapping: CanvasMapping, detail: float = SAFE) -> Self:
        """Decode a JPEG at a half, a quarter or an eighth of its size, if that leaves `detail`.

        Any other image is decoded at its full size.
        """
        if path.suffix.lower() in (".jpg", ".jpeg"):
            size_wh = image_size(path)
            spare = min(np.divide(size_wh, mapping.place(size_wh).finest_wh)) / detail
            if factor := next((each for each in _REDUCED if each <= spare), None):
                pixels = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), _REDUCED[factor])
                if pixels is not None and size_of(pixels) == tuple(-(-side // factor) for side in size_wh):
                    return cls(pixels, size_wh, path)
        return cls.of(path)

    def full(self) -> np.ndarray:
        """Return the pixels at their original size, decoding the file again if need be."""
        if size_of(self.pixels) == self.size_wh:
            return self.pixels
        if self.video:
            return self.video.bgr()
        return read_image(self.source) if isinstance(self.source, Path) else self.pixels

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.full(), dtype) if copy else np.asarray(self.full(), dtype)


def as_frame(image: ImageLike | Frame) -> Frame:
    return image if isinstance(image, Frame) else Frame.of(image)
