"""A decoded frame, whose pixels are converted only when someone asks for them."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.video.layer import BT601, BT709

LIMITED_RANGE, FULL_RANGE = 1, 2
_TAGS = {BT709: (BT709,), BT601: (BT601, 5, 2)}
"""FFmpeg has two numbers for BT.601, and takes a picture without a tag, which is 2, for it too."""
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class SoundPacket(NamedTuple):
    """A piece of a video's sound, still compressed."""

    decoder: av.AudioCodecContext
    packet: av.Packet
    origin: float
    """The time, on the packet's clock, of the video's time 0."""


@dataclass
class VideoFrame:
    """One frame of a video. It stays valid after its reader is closed."""

    picture: av.VideoFrame
    """The pixels as the decoder left them: usually YUV, and not yet turned upright."""
    number: int
    """The frame's index from 0. Frames that were skipped or lost to damage keep their numbers."""
    time: float
    """Seconds from the video's first frame. It always rises."""
    duration: float
    """For how many seconds the frame is shown."""
    rate: float
    """The video's usual number of frames a second."""
    pixel_aspect: Fraction = Fraction(1)
    """The width over the height with which a stored pixel is shown."""
    sound_channels: int = 0
    """How many channels the video's sound has, if it has any and the reader was asked for it."""
    sound: list[SoundPacket] = field(default_factory=list)
    """The sound that arrived with this frame."""
    _converting: threading.Lock = field(default_factory=threading.Lock, repr=False, compare=False)

    @property
    def quarter_turns(self) -> int:
        """How often the stored picture must be turned counterclockwise to stand upright."""
        return round(self.picture.rotation / 90) % 4

    @property
    def size_wh(self) -> Size:
        """The upright picture's size."""
        width, height = self.picture.width, self.picture.height
        return (height, width) if self.quarter_turns % 2 else (width, height)

    def bgr(self, least_wh: Sequence[float] | np.ndarray | None = None) -> np.ndarray:
        """Return the upright pixels as a new (H, W, 3) uint8 BGR array.

        With `least_wh`, the picture may first be halved for as long as it stays that large, which is faster.
        """
        picture, turns = self.picture, self.quarter_turns
        spare = 1 if least_wh is None else min(np.divide(self.size_wh, least_wh))
        with self._converting:  # PyAV changes a frame's colour tags while it converts it
            while spare >= 2 and _can_halve(picture):
                picture, spare = _halve(picture), spare / 2
            converted = _convert(picture, format="bgr24")
        pixels = converted.to_ndarray()
        if turns:
            return cv2.rotate(pixels, _TURNS[turns])
        return pixels.copy() if converted is self.picture else np.ascontiguousarray(pixels)

    @property
    def colour_space(self) -> int:
        """The one of `BT709` and `BT601` that the picture has, or else the latter."""
        with self._converting:
            is_rgb = self.picture.format.is_rgb
            return BT709 if self.picture.colorspace == BT709 and not is_rgb else BT601

    def yuv(self, colour_space: int) -> list[np.ndarray]:
        """Return the upright 4:2:0 planes, of limited range. They may be the decoder's own, so only read."""
        picture, turns = self.picture, self.quarter_turns
        with self._converting:
            is_ready = picture.format.name == "yuv420p" and picture.color_range != FULL_RANGE
            if not (is_ready and picture.colorspace in _TAGS[colour_space]):
                name = "ITU709" if colour_space == BT709 else "ITU601"
                picture = _convert(
                    picture, format="yuv420p", dst_colorspace=name, dst_color_range=LIMITED_RANGE
                )
        planes = map(plane_array, picture.planes)
        return [cv2.rotate(plane, _TURNS[turns]) if turns else plane for plane in planes]


def _convert(picture: av.VideoFrame, **wanted: Any) -> av.VideoFrame:
    try:
        return picture.reformat(**wanted, threads=1)
    except av.FFmpegError:
        raise UserError("FFmpeg cannot convert the video's colour space.") from None


def plane_array(plane: VideoPlane) -> np.ndarray:
    """Return a view of a plane of 8-bit samples, (H, W)."""
    return np.ndarray((plane.height, plane.width), np.uint8, memoryview(plane), 0, (plane.line_size, 1))


def _can_halve(picture: av.VideoFrame) -> bool:
    return picture.format.name in ("yuv420p", "yuvj420p") and picture.width % 4 == picture.height % 4 == 0


def _halve(picture: av.VideoFrame) -> av.VideoFrame:
    """Average each square of four samples. OpenCV does so several times as fast as FFmpeg's scaler."""
    half = av.VideoFrame(picture.width // 2, picture.height // 2, picture.format.name)
    half.colorspace, half.color_range = picture.colorspace, picture.color_range
    for plane, target in zip(picture.planes, half.planes, strict=True):
        cv2.resize(plane_array(plane), (target.width, target.height), dst=plane_array(target))
    return half
