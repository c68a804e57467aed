"""Reads a video file."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import av

from mao_yolo.core.video.containers import VideoError, is_recording, open_container
from mao_yolo.core.video.decoding import Decoder
from mao_yolo.core.video.frame import VideoFrame
from mao_yolo.core.video.names import Address
from mao_yolo.core.video.unstated_ends import read_ahead

_TRANSPORT_PACKET_BYTES = (188, 192, 204)


class VideoReader:
    """A video file, here or at an address, to be read once from its start, in constant memory.

        with VideoReader(path) as video:
            for frame in video.frames(stride=5):
                pixels = frame.bgr()
        print(video.problem)

    Args:
        threads: how many threads decode, or 0 for one on each core.
        sound: whether frames carry the sound's packets, for a `VideoWriter`.
        live: whether the source is known to be live, so that no time goes into finding out.

    Raises:
        VideoError: if the file cannot be opened, or later if it gives no frame.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | Address,
        threads: int = 0,
        sound: bool = False,
        live: bool = False,
    ) -> None:
        self.source = source if isinstance(source, Address) else Path(source)
        self.problem: str | None = None
        """Once all frames were read, a sentence on what was damaged or missing, if anything was."""
        asked_at = time.monotonic()
        self._container = open_container(self.source)
        is_file = not isinstance(source, Address) or is_recording(self._container)
        self.may_be_file = is_file is not False
        """Whether the source is a file, or of a kind that files and live streams share."""
        ahead, is_file = (
            read_ahead(self._container, asked_at) if is_file is None and not live else ([], is_file)
        )
        self.is_live = live or not is_file
        """Whether the source is a stream that will not wait for its reader. `LiveVideo` is for those."""
        try:
            self._decoder = Decoder(self._container, threads, sound, self.is_live, ahead)
        except av.FFmpegError:
            self._container.close()
            raise VideoError(source, "gave no frames; it holds no video that can be decoded.") from None
        self.kind = self._decoder.kind
        """The container's format, such as `mov`, `avi`, `matroska` or `rtsp`."""
        stream = self._decoder.stream
        self.rate = self._decoder.rate
        """The usual number of frames a second."""
        ticks = stream.frames if self.kind == "avi" else stream.duration
        self.seconds = (
            float(ticks * stream.time_base)
            if ticks and stream.time_base
            else (self._container.duration or 0) / av.time_base
        )
        """The length that the file states, or 0."""
        self.frame_count = round(self.seconds * float(stream.average_rate or self.rate))
        """How many frames the file states, or 0. Where the rate varies, this may be an estimate."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[VideoFrame]:
        """Yield each frame as soon as it is decoded. Only `frames` knows their exact durations."""
        return iter(self._decoder)

    def frames(self, stride: int = 1) -> Iterator[VideoFrame]:
        """Yield the frames whose number is a multiple of `stride`. Each lasts until the next one."""
        held, count = None, 0
        for frame in self:
            count += 1
            if frame.number % stride == 0:
                if held:
                    held.duration = frame.time - held.time
                    yield held
                held = frame
            elif held:
                held.duration = frame.time + frame.duration - held.time
                held.sound += frame.sound
        if held is None:
            raise VideoError(self.source, "gave no frames; it is damaged or of an unknown kind.")
        held.sound += self._decoder.last_sound
        self.problem = self._find_problem(count, frame)
        yield held

    def _find_problem(self, count: int, last: VideoFrame) -> str | None:
        decoder = self._decoder
        if ending := self._early_ending(count, last):
            return ending
        if decoder.first_damage is None:
            return None
        lost = f"; frames that are lost: {decoder.lost:,}" if decoder.lost else ""
        return f"is damaged, first near {decoder.first_damage:.1f} s{lost}."

    def _early_ending(self, count: int, last: VideoFrame) -> str | None:
        """Say if the file is cut short. Each kind of container tells that in its own way."""
        decoder, size = self._decoder, self._container.size or 0
        missing_seconds = self.seconds - decoder.read_until
        slack = 1.5 * max(last.duration, (last.time + last.duration) / count)
        by_count = f"ended after {count:,} of the {self.frame_count:,} frames that it states."
        match self.kind:
            case "mov" if len(index := decoder.stream.index_entries):
                end = index[len(index) - 1]
                is_short = size < end.pos + end.size if size else decoder.packets < len(index)
                return by_count if is_short else None
            case "avi" if missing_seconds > slack / 2:
                return by_count
            case "matroska" | "flv" if missing_seconds > slack:
                return f"ended after {decoder.read_until:.1f} of the {self.seconds:.1f} s that it states."
            case "mpegts" if all(size % each for each in _TRANSPORT_PACKET_BYTES):
                return f"is cut short: it ends within a packet, after {last.time + last.duration:.1f} s."
        return None
