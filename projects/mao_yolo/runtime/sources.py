"""Frames from images, folders, patterns, videos and cameras."""

import glob
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, groupby
from pathlib import Path

import cv2

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES, ImageError
from mao_yolo.core.resampling import size_of
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.frames import Frame

Source = Path | int
"""An image or video file, or a camera's number."""

VIDEO_SUFFIXES = frozenset(
    (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".mts", ".wmv", ".flv", ".3gp")
)
_USUAL_RATE = 30.0


def is_video(source: Source) -> bool:
    return isinstance(source, int) or source.suffix.lower() in VIDEO_SUFFIXES


def _expand(word: str) -> Sequence[Source]:
    path = Path(word)
    if path.is_file():
        return [path]
    if path.is_dir():
        below = (file.relative_to(path) for file in path.rglob("*"))
        files = [path / file for file in below if not any(part.startswith(".") for part in file.parts)]
    elif word.isdecimal():
        return [int(word)]
    elif not (files := [Path(file) for file in glob.iglob(word, recursive=True)]):  # noqa: PTH207
        raise UserError(f"There is no {word}. A source is a file, a folder, a pattern or a camera's number.")
    known = IMAGE_SUFFIXES | VIDEO_SUFFIXES
    if not (files := [file for file in files if file.suffix.lower() in known and not file.is_dir()]):
        raise UserError(f"{word} has no images or videos.")
    return sorted(files)


def find_sources(words: Sequence[str]) -> list[Source]:
    """Each source once. Folders are searched to any depth, without their hidden files."""
    found = {s if isinstance(s, int) else s.absolute(): s for word in words for s in _expand(word)}
    if len(found) > 1 and any(isinstance(source, int) for source in found):
        raise UserError("A camera never ends, so it must be the only source.")
    return list(found.values())


def relative_names(sources: Sequence[Source]) -> list[Path]:
    """Each source's path below the folder that all of them share."""
    paths = [Path(os.path.abspath(f"camera{s}.mp4" if isinstance(s, int) else s)) for s in sources]  # noqa: PTH100
    root = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(root) for path in paths]


@contextmanager
def _capture(source: Source) -> Iterator[cv2.VideoCapture]:
    if isinstance(source, int):
        video = cv2.VideoCapture(source)
    else:  # an absolute path, so that FFmpeg takes no part of the name for a protocol
        video = cv2.VideoCapture(str(source.absolute()), cv2.CAP_FFMPEG)
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        yield video
    finally:
        video.release()


def count_frames(sources: Sequence[Source]) -> float:
    """As far as the videos state it; infinite for a camera."""

    def frames(source: Source) -> float:
        if isinstance(source, int):
            return math.inf
        with _capture(source) as video:
            return max(video.get(cv2.CAP_PROP_FRAME_COUNT), 0)

    return sum(frames(source) if is_video(source) else 1 for source in sources)


@dataclass(frozen=True)
class Problem:
    source: Source
    message: str

    def __str__(self) -> str:
        return f"{'camera ' if isinstance(self.source, int) else ''}{self.source}: {self.message}"


@dataclass
class Reader:
    """Iterates over the frames of all sources. What cannot be read goes to `problems`, and the rest go on."""

    sources: Sequence[Source]
    load: Callable[[Path], Frame] = Frame.of
    workers: int = 1
    """How many images are decoded at once."""
    problems: list[Problem] = field(default_factory=list)
    rates: dict[Source, float] = field(default_factory=dict)
    """Frames a second, of the videos opened so far."""

    def __iter__(self) -> Iterator[Frame]:
        for videos, group in groupby(self.sources, is_video):
            images = ordered_map(self._image, group, self.workers)
            for item in (frame for video in group for frame in self._video(video)) if videos else images:
                if isinstance(item, Problem):
                    self.problems.append(item)
                else:
                    yield item

    def _image(self, path: Source) -> Frame | Problem:
        assert isinstance(path, Path)
        try:
            return self.load(path)
        except ImageError as error:
            return Problem(path, error.reason)

    def _video(self, source: Source) -> Iterator[Frame | Problem]:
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
            yield Problem(source, f"gave no frames; {why}.")
        elif number < 0.95 * stated - 1:  # some containers only estimate the count
            yield Problem(source, f"ended after {number:,} of the {stated:,} frames that it states.")
