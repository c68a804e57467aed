"""Writes a video that browsers play, with the timing and sound of its source."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import cv2
import numpy as np

from mao_yolo.core.resampling import resize, size_of
from mao_yolo.core.video.frame import LIMITED_RANGE, VideoFrame, plane_array
from mao_yolo.core.video.layer import paint
from mao_yolo.core.video.sound import SoundTrack

_H264 = "libx264", {"preset": "ultrafast", "crf": "23", "x264-params": "cabac=1:deblock=0,0"}
_VP9 = (
    "libvpx-vp9",
    {"deadline": "realtime", "cpu-used": "8", "row-mt": "1", "crf": "32", "lag-in-frames": "0"},
)
_SOUND_CODECS = {".webm": "libopus", ".avi": "pcm_s16le"}
_MP4_SUFFIXES = (".mp4", ".m4v", ".mov")
# An MP4 is written in fragments, which play even if the end never comes, and made an ordinary one at last.
_MP4_OPTIONS = {"movflags": "hybrid_fragmented+delay_moov", "frag_duration": "1000000"}
_KEY_FRAME_SECONDS = 4


class VideoWriter:
    """Encodes VP9 for `.webm` and H.264 for the other `WRITABLE_VIDEO_SUFFIXES`.

    Any failure to write is an `OSError`, and what was written until then still plays.

    Args:
        like: the source's first frame, for its size, rate, colour space and sound. H.264 needs even sides,
            so an odd one gets a copy of its last row or column.
        threads: how many threads encode, or 0 for as many as help.
    """

    def __init__(self, path: Path, like: VideoFrame, threads: int = 0) -> None:
        self._path, self._size_wh, self._last_pts = path, like.size_wh, -1
        self._durations: dict[int | None, int] = {}  # of the frames that the encoder holds, by their pts
        suffix, rate = path.suffix.lower(), Fraction(like.rate).limit_denominator(1001)
        self._tick = 1 / rate if suffix == ".avi" else Fraction(1, 90_000)  # an AVI has a slot for each tick
        codec, options = _VP9 if suffix == ".webm" else _H264
        muxing = _MP4_OPTIONS if suffix in _MP4_SUFFIXES else {}
        self._container = av.open(f"file:{path.absolute()}", "w", container_options=muxing)
        stream = self._container.add_stream(codec, rate, options, time_base=self._tick)
        assert isinstance(stream, av.VideoStream)
        self._stream, encoder = stream, stream.codec_context
        encoder.width, encoder.height = (side + side % 2 * (suffix != ".webm") for side in like.size_wh)
        encoder.sample_aspect_ratio = 1 / like.pixel_aspect if like.quarter_turns % 2 else like.pixel_aspect
        encoder.colorspace, encoder.color_range = like.colour_space, LIMITED_RANGE
        encoder.thread_type, encoder.thread_count = "FRAME", threads
        encoder.gop_size = max(round(_KEY_FRAME_SECONDS * like.rate), 1)
        channels, sound_codec = like.sound_channels, _SOUND_CODECS.get(suffix, "aac")
        self._sound = SoundTrack(self._container, sound_codec, channels) if channels else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, source: VideoFrame, layer: np.ndarray) -> None:
        """Add a frame, with its time and sound, under what was drawn on a `clear_layer` of its size.

        A frame of another size than the first is scaled to fit.
        """
        picture = self._compose(source, layer)
        picture.pts = self._last_pts = max(round(source.time / self._tick), self._last_pts + 1)
        picture.time_base = self._tick
        self._durations[picture.pts] = max(round(source.duration / self._tick), 1)
        with self._naming_errors():
            self._encode(picture)
            if self._sound:
                self._sound.add(source.sound, source.time + source.duration)

    def close(self) -> None:
        """Finish the file, and wait until it is on the disk."""
        try:
            with self._naming_errors():
                self._encode(None)
                if self._sound:
                    self._sound.finish()
                self._container.close()
        except OSError:
            with suppress(av.FFmpegError):
                self._container.close()
            if self._path.suffix.lower() in _MP4_SUFFIXES:
                _drop_torn_fragment(self._path)
            raise
        with self._path.open("ab") as file:
            os.fsync(file.fileno())

    def _encode(self, picture: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(picture):
            packet.duration = self._durations.pop(packet.pts, packet.duration)  # which encoders forget
            self._container.mux(packet)

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except av.FFmpegError as error:
            number = error.errno if error.errno in errno.errorcode else errno.EIO
            raise OSError(number, error.strerror, str(self._path)) from None

    def _compose(self, source: VideoFrame, layer: np.ndarray) -> av.VideoFrame:
        encoder, (width, height) = self._stream.codec_context, self._size_wh
        picture = av.VideoFrame(encoder.width, encoder.height, "yuv420p")
        luma, *chroma = planes = [plane_array(plane) for plane in picture.planes]
        for plane, target in zip(
            source.yuv(encoder.colorspace), (luma[:height, :width], *chroma), strict=True
        ):
            target[:] = resize(plane, size_of(target))
        if size_of(layer) != self._size_wh:  # a blend with the clear pixels would not be clear
            layer = cv2.resize(layer, self._size_wh, interpolation=cv2.INTER_NEAREST)
        paint(planes, layer, encoder.colorspace)
        luma[:, width:], luma[height:] = luma[:, width - 1 : width], luma[height - 1]
        return picture


def _drop_torn_fragment(path: Path) -> None:
    """Cut an MP4 after its last whole fragment, since browsers stop with an error at half a frame."""
    with suppress(OSError), path.open("r+b") as file:
        size, start, whole = path.stat().st_size, 0, 0
        while (length := int.from_bytes(file.read(4))) >= 8 and start + length <= size:  # a box's header
            kind, start = file.read(4), file.seek(start + length)
            whole = start if kind == b"mdat" else whole
        file.truncate(whole or size)
