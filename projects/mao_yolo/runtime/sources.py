"""Frames from images, folders, patterns, videos and cameras."""

import glob
import math
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, groupby, takewhile
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES, ImageError, ImageLike, to_bgr
from mao_yolo.core.notes import Notify
from mao_yolo.core.resampling import size_of
from mao_yolo.core.text import printable
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.frames import Frame

MediaSource = Path | int
"""An image or video file, or a camera's number."""
Streamable = ImageLike | Frame | int | Iterable[ImageLike | Frame]
"""What `Detector.stream` takes."""

VIDEO_SUFFIXES = frozenset(
    (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".mts", ".wmv", ".flv", ".3gp")
)
_USUAL_RATE = 30.0
_SOURCES = "A source is a file, a folder, a pattern or a camera's number"


def is_video(source: MediaSource) -> bool:
    return isinstance(source, int) or source.suffix.lower() in VIDEO_SUFFIXES


def is_camera(source: object) -> bool:
    """Say whether a source is a camera's number, as an int or as text that names no file or folder."""
    return isinstance(source, int) or (
        isinstance(source, str) and source.isdecimal() and not Path(source).exists()
    )


def _expand(source: str | os.PathLike[str] | int) -> Sequence[MediaSource]:
    if not isinstance(source, str | os.PathLike | int):
        raise UserError(f"{_SOURCES}, not {type(source).__name__}.")
    word = str(source) if isinstance(source, int) else os.fspath(source)
    if is_camera(source):
        return [int(word)]
    path = Path(word)
    if path.is_file():
        return [path]
    if path.is_dir():
        below = (file.relative_to(path) for file in path.rglob("*"))
        files = [path / file for file in below if not any(part.startswith(".") for part in file.parts)]
    elif not (files := [Path(file) for file in glob.iglob(word, recursive=True)]):  # noqa: PTH207
        raise UserError(f"There is no {word}. {_SOURCES}.")
    known = IMAGE_SUFFIXES | VIDEO_SUFFIXES
    if not (files := [file for file in files if file.suffix.lower() in known and not file.is_dir()]):
        raise UserError(f"{word} has no images or videos.")
    return sorted(files)


def find_sources(words: Iterable[str | os.PathLike[str] | int]) -> list[MediaSource]:
    """Expand folders and patterns, and list each source once.

    Folders are searched to any depth, without their hidden files.
    """
    found = {s if isinstance(s, int) else s.absolute(): s for word in words for s in _expand(word)}
    if not found:
        raise UserError(f"No source is named. {_SOURCES}.")
    if len(found) > 1 and any(isinstance(source, int) for source in found):
        raise UserError("A camera never ends, so it must be the only source.")
    return list(found.values())


def relative_names(sources: Sequence[MediaSource]) -> list[Path]:
    """Return each source's path below the folder that all of them share."""
    paths = [Path(os.path.abspath(f"camera{s}.mp4" if isinstance(s, int) else s)) for s in sources]  # noqa: PTH100
    root = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(root) for path in paths]


@contextmanager
def _capture(source: MediaSource) -> Iterator[cv2.VideoCapture]:
    if isinstance(source, int):
        video = cv2.VideoCapture(source)
    else:  # an absolute path, so that FFmpeg takes no part of the name for a protocol
        video = cv2.VideoCapture(str(source.absolute()), cv2.CAP_FFMPEG)
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        yield video
    finally:
        video.release()


def count_frames(sources: Sequence[MediaSource]) -> float:
    """Count the images and the frames that the videos state. A camera has infinitely many."""

    def frames(source: MediaSource) -> float:
        if isinstance(source, int):
            return math.inf
        with _capture(source) as video:
            return max(video.get(cv2.CAP_PROP_FRAME_COUNT), 0)

    return sum(frames(source) if is_video(source) else 1 for source in sources)


@dataclass(frozen=True)
class ReadFailure:
    """A source that could not be read, or not to its end."""

    source: MediaSource
    message: str

    def __str__(self) -> str:
        return printable(f"{'camera ' if isinstance(self.source, int) else ''}{self.source}: {self.message}")


@dataclass
class FrameReader:
    """Iterates over the frames of all sources. What cannot be read goes to `failures`, and the rest go on."""

    sources: Sequence[MediaSource]
    load: Callable[[Path], Frame] = Frame.of
    workers: int = 1
    """How many images are decoded at once."""
    notify: Notify | None = None
    """Is told of each failure as it happens."""
    failures: list[ReadFailure] = field(default_factory=list)
    rates: dict[MediaSource, float] = field(default_factory=dict)
    """The frame rate of each video that has been opened so far."""

    def __iter__(self) -> Iterator[Frame]:
        for videos, group in groupby(self.sources, is_video):
            images = ordered_map(self._image, group, self.workers)
            for item in (frame for video in group for frame in self._video(video)) if videos else images:
                if isinstance(item, ReadFailure):
                    self.failures.append(item)
                    if self.notify:
                        self.notify(str(item))
                else:
                    yield item

    def no_frames_error(self) -> UserError:
        """Return the error for a reader that gave no frame at all. It names the first failures."""
        return UserError("\n".join(map(str, self.failures[:10])) or "Stopped before the first frame.")

    def _image(self, path: MediaSource) -> Frame | ReadFailure:
        assert isinstance(path, Path)
        try:
            return self.load(path)
        except ImageError as error:
            return ReadFailure(path, error.reason)

    def _video(self, source: MediaSource) -> Iterator[Frame | ReadFailure]:
        with _capture(source) as video:
            rate, stated = video.get(cv2.CAP_PROP_FPS), int(video.get(cv2.CAP_PROP_FRAME_COUNT))
            self.rates[source] = rate if rate > 0 else _USUAL_RATE
            for number in count():
                success, pixels = video.read()
                if not success:
                    break
                yield Frame(pixels, size_of(pixels), source, number)
        if number == 0:
            why = (
                "it is absent or in use" if isinstance(source, int) else "it is damaged or of an unknown kind"
            )
            yield ReadFailure(source, f"gave no frames; {why}.")
        elif number < 0.95 * stated - 1:  # some containers only estimate the count
            yield ReadFailure(source, f"ended after {number:,} of the {stated:,} frames that it states.")


def until_interrupted(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Yield frames until Ctrl-C, which is how a camera's run ends. A second Ctrl-C interrupts as usual."""
    if threading.current_thread() is not threading.main_thread():  # which alone receives signals
        yield from frames
        return
    usual = signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield from takewhile(lambda _: signal.getsignal(signal.SIGINT) is not usual, frames)
    finally:
        signal.signal(signal.SIGINT, usual)


def stream_inputs(source: Streamable, workers: int, notify: Notify) -> Iterator[ImageLike | Frame]:
    """Turn what `Detector.stream` takes into images that stay as they are while they wait for a worker."""
    if isinstance(source, str | os.PathLike | int):
        return _read_all(FrameReader(find_sources([source]), workers=workers, notify=notify))
    is_array = isinstance(source, np.ndarray) and source.ndim != 4
    is_one = (
        is_array or isinstance(source, bytes | bytearray | memoryview) or not isinstance(source, Iterable)
    )
    images: Any = [source] if is_one else source
    return (snapshot for image in images for snapshot in _snapshots(image, notify))


def _read_all(reader: FrameReader) -> Iterator[Frame]:
    """Yield the reader's frames, and raise its failures if it has none."""
    empty = True
    for frame in reader:
        empty = False
        yield frame
    if empty:
        raise reader.no_frames_error()


def _snapshots(image: ImageLike | Frame, notify: Notify) -> Iterable[ImageLike | Frame]:
    """Copy what the caller could still change, and open a video. Decoding an image is left to a worker."""
    if isinstance(image, str | os.PathLike):
        return FrameReader([Path(image)], notify=notify) if is_video(Path(image)) else [image]
    if isinstance(image, Frame):
        return [image]
    return [bytes(image) if isinstance(image, bytes | bytearray | memoryview) else to_bgr(image).copy()]
