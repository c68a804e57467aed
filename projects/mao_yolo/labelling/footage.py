"""The frames of videos and image files, of which only the wanted ones are converted or read."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mao_yolo.core.images import ImageError, read_image
from mao_yolo.core.notes import Notify
from mao_yolo.core.text import printable
from mao_yolo.core.video.reading import VideoError, VideoReader
from mao_yolo.runtime.sources import is_video

FRAMES_AT_ONCE = 8
"""A batch of this many frames gives each core some to work on, and holds few in memory."""


class Position(NamedTuple):
    """Where a frame lies."""

    source: Path
    number: int | None
    """Its index in the video, from 0. An image has none."""


def _frames(
    source: Path, threads: int, report: Notify
) -> Iterator[tuple[int | None, Callable[[], np.ndarray]]]:
    if not is_video(source):
        yield None, partial(read_image, source)
        return
    with VideoReader(source, threads) as video:
        yield from ((frame.number, frame.bgr) for frame in video.frames())
    if video.problem:
        report(printable(f"{source}: {video.problem}"))


def read_frames(
    sources: Iterable[Path], is_wanted: Callable[[Position], bool], threads: int, report: Notify
) -> Iterator[tuple[Position, np.ndarray]]:
    """Yield the wanted frames in order, as BGR. What cannot be read is reported, and the rest go on."""
    for source in sources:
        try:
            for number, pixels in _frames(source, threads, report):
                if is_wanted(position := Position(source, number)):
                    yield position, pixels()
        except (ImageError, VideoError) as error:
            report(printable(f"{source}: {error.reason}"))
