"""Reads a video file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import av

from mao_yolo.core.errors import UserError
from mao_yolo.core.video.decoding import Decoder
from mao_yolo.core.video.frame import VideoFrame

_TRANSPORT_PACKET_BYTES = (188, 192, 204)


class VideoError(UserError):
    """A video that cannot be read at all."""

    def __init__(self, source: object, reason: str) -> None:
        super().__init__(f"{source}: {reason}")
        self.reason = reason


class VideoReader:
    """A video file, to be read once from its start, in constant memory.

        with VideoReader(path) as video:
            for frame in video.frames(stride=5):
                pixels = frame.bgr()
        print(video.problem)

    Args:
        threads: how many threads decode, or 0 for one on each core.
        sound: whether frames carry the sound's packets, for a `VideoWriter`.

    Raises:
        VideoError: if the file cannot be opened, or later if it gives no frame.
    """

    def __init__(self, path: str | os.PathLike[str], threads: int = 0, sound: bool = False) -> None:
        self.path = Path(path)
        self.problem: str | None = None
        """Once all frames were read, a sentence on what was damaged or missing, if anything was."""
        try:
            # No part of the name is taken for a protocol, and a playlist in disguise reaches no network.
            self._container = av.open(
                f"file:{self.path.absolute()}",
                container_options={"protocol_whitelist": "file"},
                metadata_errors="replace",
            )
            self._decoder = Decoder(self._container, threads, sound)
        except av.FFmpegError as error:
            is_refused = isinstance(error, FileNotFoundError | PermissionError | IsADirectoryError)
            why = error.strerror.lower() if is_refused else "it is damaged or of an unknown kind"
            raise VideoError(path, f"gave no frames; {why}.") from None
        stream = self._decoder.stream
        self.rate = self._decoder.rate
        """The usual number of frames a second."""
        ticks = stream.frames if self._decoder.kind == "avi" else stream.duration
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

    def frames(self, stride: int = 1) -> Iterator[VideoFrame]:
        """Yield the frames whose number is a multiple of `stride`. Each lasts until the next one."""
        held, count = None, 0
        for frame in self._decoder:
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
            raise VideoError(self.path, "gave no frames; it is damaged or of an unknown kind.")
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
        decoder, size = self._decoder, self.path.stat().st_size
        missing_seconds = self.seconds - decoder.read_until
        slack = 1.5 * max(last.duration, (last.time + last.duration) / count)
        by_count = f"ended after {count:,} of the {self.frame_count:,} frames that it states."
        match decoder.kind:
            case "mov" if len(index := decoder.stream.index_entries):
                end = index[len(index) - 1]
                return by_count if end.pos + end.size > size else None
            case "avi" if missing_seconds > slack / 2:
                return by_count
            case "matroska" | "flv" if missing_seconds > slack:
                return f"ended after {decoder.read_until:.1f} of the {self.seconds:.1f} s that it states."
            case "mpegts" if all(size % each for each in _TRANSPORT_PACKET_BYTES):
                return f"is cut short: it ends within a packet, after {last.time + last.duration:.1f} s."
        return None
