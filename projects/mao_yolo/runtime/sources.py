"""Frames from images, folders, patterns, videos, streams and cameras."""

import glob
import math
import os
import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES, UNREADABLE_IMAGE_SUFFIXES, ImageError, ImageLike, to_bgr
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.core.notes import Notify
from mao_yolo.core.text import printable
from mao_yolo.core.threads import ordered_map
from mao_yolo.core.video.names import VIDEO_SUFFIXES, Address, is_address
from mao_yolo.runtime.frames import Frame, MediaSource
from mao_yolo.runtime.signals import stopping_on_signal

if TYPE_CHECKING:
    from mao_yolo.core.video.live import LiveStatus

Streamable = ImageLike | Frame | int | Iterable[ImageLike | Frame]
"""What `Detector.stream` takes."""

_READABLE_SUFFIXES = IMAGE_SUFFIXES | VIDEO_SUFFIXES
_UNREADABLE_SUFFIXES = UNREADABLE_IMAGE_SUFFIXES | {".dav", ".insv", ".braw", ".r3d"}
_SOURCES = "A source is a file, a folder, a pattern, an address or a camera's number"


def is_video(source: MediaSource) -> bool:
    return not isinstance(source, Path) or source.suffix.lower() in VIDEO_SUFFIXES


def may_be_live(source: object) -> bool:
    """Say whether a source is a camera or an address, whose frames must not wait for each other."""
    return is_camera(source) or is_address(source) or isinstance(source, Address)


def is_camera(source: object) -> bool:
    """Say whether a source is a camera's number, as an int or as text that names no file or folder."""
    return isinstance(source, int) or (
        isinstance(source, str) and source.isdecimal() and not Path(source).exists()
    )


@dataclass(frozen=True)
class ReadFailure:
    """A source that could not be read, or not to its end."""

    source: MediaSource
    message: str

    def to_json(self) -> dict[str, str]:
        return {"file": str(self.source), "message": self.message}

    def __str__(self) -> str:
        return printable(f"{'camera ' if isinstance(self.source, int) else ''}{self.source}: {self.message}")


@dataclass
class FoundSources:
    """What a search of files, folders and patterns found."""

    media: list[MediaSource] = field(default_factory=list)
    failures: list[ReadFailure] = field(default_factory=list)
    """The folders that could not be searched, and the pictures and videos of kinds that cannot be opened."""
    ignored: int = 0
    """How many hidden entries, and files that are neither pictures nor videos, were passed over."""

    def add(self, source: str | os.PathLike[str] | int) -> None:
        if not isinstance(source, str | os.PathLike | int):
            raise UserError(f"{_SOURCES}, not {type(source).__name__}.")
        if is_address(source):
            self.media.append(Address.parse(source))
            return
        word = str(source) if isinstance(source, int) else os.fspath(source)
        if is_camera(source) or Path(word).is_file():
            self.media.append(int(word) if is_camera(source) else Path(word))
            return
        before = len(self.media) + len(self.failures)
        for file in sorted(self._below(Path(word)) if Path(word).is_dir() else self._matching(word)):
            self._add_file(file)
        if len(self.media) + len(self.failures) == before:
            raise UserError(f"{word} has no images or videos.")

    def _add_file(self, file: Path) -> None:
        if (suffix := file.suffix.lower()) in _READABLE_SUFFIXES:
            self.media.append(file)
        elif suffix in _UNREADABLE_SUFFIXES:
            self.failures.append(ReadFailure(file, f"{suffix} files cannot be opened; convert it first."))
        elif os.path.islink(file) and not os.path.exists(file):  # noqa: PTH110, PTH114
            self.failures.append(ReadFailure(file, "the link leads nowhere."))
        else:
            self.ignored += 1

    def _entries(self, folder: Path) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return sorted(entries, key=lambda entry: entry.name)
        except OSError as error:
            self.failures.append(ReadFailure(folder, f"the folder cannot be read: {error.strerror}."))
            return []

    def _below(self, root: Path) -> Iterator[Path]:
        """Yield the files at any depth. Linked folders come last, so that each is searched once."""
        waiting, seen = deque([root]), set(root.resolve().parents)
        while waiting:
            if (real := (folder := waiting.popleft()).resolve()) in seen:
                continue
            seen.add(real)
            for entry in self._entries(folder):
                if entry.name.startswith("."):
                    self.ignored += 1
                elif not os.path.isdir(entry):  # noqa: PTH112
                    yield folder / entry.name
                else:
                    (waiting.append if entry.is_symlink() else waiting.appendleft)(folder / entry.name)

    def _matching(self, pattern: str) -> list[Path]:
        """List a pattern's files. `glob` is silent about folders that it cannot read, so look for those."""
        searched = {
            Path(folder)
            for part in (Path(pattern), *Path(pattern).parents)
            if glob.has_magic(part.name)
            for folder in glob.iglob(f"{part.parent}{os.sep}", recursive=True)  # noqa: PTH207
        }
        before = len(self.failures)
        for folder in sorted(searched):
            self._entries(folder)
        matches = glob.glob(pattern, recursive=True)  # noqa: PTH207
        if not matches and len(self.failures) == before:
            if re.search(r":.*@|\?.*=", pattern):  # it may hold a password
                raise UserError("A source is no file, nor text that starts with rtsp:// or http://.")
            raise UserError(f"There is no {pattern}. {_SOURCES}.")
        return [Path(match) for match in matches if not os.path.isdir(match)]  # noqa: PTH112


def find_sources(words: Iterable[str | os.PathLike[str] | int]) -> FoundSources:
    """Expand folders and patterns, and list each source once.

    Folders are searched to any depth and through links, without their hidden files.
    """
    found = FoundSources()
    for word in words:
        found.add(word)
    found.media = list({s.absolute() if isinstance(s, Path) else s: s for s in found.media}.values())
    found.failures = list(dict.fromkeys(found.failures))
    if not found.media:
        raise UserError("\n".join(map(str, found.failures[:10])) or f"No source is named. {_SOURCES}.")
    if len(found.media) > 1 and any(map(may_be_live, found.media)):
        raise UserError("A camera or a stream may never end, so it must be the only source.")
    return found


def _file_name(source: MediaSource) -> str | Path:
    if isinstance(source, Address):
        return source.file_name
    return f"camera{source}.mp4" if isinstance(source, int) else source


def relative_names(sources: Sequence[MediaSource]) -> list[Path]:
    """Return each source's path below the folder that all of them share."""
    paths = [Path(os.path.abspath(_file_name(source))) for source in sources]  # noqa: PTH100
    root = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(root) for path in paths]


def count_frames(sources: Sequence[MediaSource], stride: int = 1) -> float:
    """Count the images and the frames that the videos state. A camera or an address has infinitely many."""

    def frames(source: MediaSource) -> float:
        if not isinstance(source, Path):
            return math.inf
        from mao_yolo.core.video.reading import VideoReader  # FFmpeg is slow to load

        with suppress(UserError), VideoReader(source) as video:
            return math.ceil(video.frame_count / stride)
        return 0

    return sum(frames(source) if is_video(source) else 1 for source in sources)


@dataclass
class FrameReader:
    """Iterates over the frames of all sources. What cannot be read goes to `failures`, and the rest go on."""

    found: FoundSources
    load: Callable[[Path], Frame] = Frame.of
    workers: int = 1
    """How many images are decoded at once."""
    notify: Notify | None = None
    """Is told of each failure as it happens."""
    check_size: Callable[[Size], object] = lambda size_wh: None
    """Raises a `UserError` for a frame that cannot be used, which makes its source a failure."""
    stride: int = 1
    """Of a video, only the frames whose number is a multiple of this are taken."""
    mapping: CanvasMapping | None = None
    """If given, a video's frames are converted no larger than its canvas needs."""
    threads: int = 0
    """How many threads decode a video, or 0 for one on each core."""
    sound: bool = False
    """Whether a video's frames carry its sound."""
    ends_on_signal: bool = False
    """Whether Ctrl-C and SIGTERM are a live source's proper end."""
    failures: list[ReadFailure] = field(default_factory=list)
    live: "LiveStatus | None" = None
    """How a live source fares, once one is open."""

    def __iter__(self) -> Generator[Frame]:
        for item in self._items():
            if isinstance(item, ReadFailure):
                self.failures.append(item)
                if self.notify:
                    self.notify(str(item))
            else:
                yield item

    def _items(self) -> Iterator[Frame | ReadFailure]:
        yield from self.found.failures
        for videos, group in groupby(self.found.media, is_video):
            if videos:
                yield from (item for video in group for item in self._video(video))
            else:
                yield from ordered_map(self._image, group, self.workers)

    def no_frames_error(self) -> UserError:
        """Return the error for a reader that gave no frame at all. It names the first failures."""
        return UserError("\n".join(map(str, self.failures[:10])) or "Stopped before the first frame.")

    def _image(self, path: MediaSource) -> Frame | ReadFailure:
        assert isinstance(path, Path)
        try:
            self.check_size((frame := self.load(path)).size_wh)
        except UserError as error:
            return ReadFailure(path, error.reason if isinstance(error, ImageError) else str(error))
        return frame

    def _video(self, source: MediaSource) -> Iterator[Frame | ReadFailure]:
        from mao_yolo.core.video.containers import VideoError  # FFmpeg is slow to load
        from mao_yolo.core.video.live import LiveVideo, open_video

        convert, checked = partial(Frame.of_video, source=source, mapping=self.mapping), None
        try:
            with open_video(source, self.threads, self.sound, self.notify) as video, ExitStack() as stack:
                if isinstance(video, LiveVideo):
                    self.live = video.status
                    if self.ends_on_signal:
                        stack.enter_context(stopping_on_signal(video.stop))
                for frame in map(convert, video.frames(self.stride)):
                    if frame.size_wh != checked:
                        self.check_size(checked := frame.size_wh)
                    yield frame
        except UserError as error:
            yield ReadFailure(source, error.reason if isinstance(error, VideoError) else str(error))
        else:
            if video.problem:
                yield ReadFailure(source, video.problem)


def stream_inputs(
    source: Streamable, reader_of: Callable[[FoundSources], FrameReader]
) -> Iterator[ImageLike | Frame]:
    """Turn what `Detector.stream` takes into images that stay as they are while they wait for a worker."""
    if isinstance(source, str | os.PathLike | int):
        return _read_all(reader_of(find_sources([source])))
    is_array = isinstance(source, np.ndarray) and source.ndim != 4
    is_one = (
        is_array or isinstance(source, bytes | bytearray | memoryview) or not isinstance(source, Iterable)
    )
    images: Any = [source] if is_one else source
    return (snapshot for image in images for snapshot in _snapshots(image, reader_of))


def _read_all(reader: FrameReader) -> Iterator[Frame]:
    """Yield the reader's frames, and raise its failures if it has none."""
    empty = True
    for frame in reader:
        empty = False
        yield frame
    if empty:
        raise reader.no_frames_error()


def _snapshots(
    image: ImageLike | Frame, reader_of: Callable[[FoundSources], FrameReader]
) -> Iterable[ImageLike | Frame]:
    """Copy what the caller could still change, and open a video. Decoding an image is left to a worker."""
    if is_address(image):
        raise UserError("A stream may never end, so pass its address alone and not in a list.")
    if isinstance(image, str | os.PathLike):
        return reader_of(FoundSources([Path(image)])) if is_video(Path(image)) else [image]
    if isinstance(image, Frame):
        return [image]
    return [bytes(image) if isinstance(image, bytes | bytearray | memoryview) else to_bgr(image).copy()]
