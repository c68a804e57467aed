"""The labelled frames of a video as image files, which training and scoring can open in any order.

They are kept in the cache folder, so that nothing is written beside the video.
"""

import hashlib
import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import cv2

from mao_yolo.core.files import atomic_write, cache_dir
from mao_yolo.core.progress import progress_bar
from mao_yolo.data.problems import LabelError, Problem, counted

_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95]


class ExtractedFrames:
    """Some frames of a video, by their `numbers` from 0. A video that changes gets a new folder."""

    def __init__(self, video: Path, numbers: Sequence[int]) -> None:
        self.video, self.numbers = video, numbers
        try:
            status = video.stat()
        except OSError as error:
            raise LabelError(f"labels {video}, which cannot be opened: {error.strerror}.") from error
        facts = os.fsencode(f"{video.resolve()} {status.st_size} {status.st_mtime_ns}")
        self.folder = cache_dir() / "frames" / hashlib.sha256(facts).hexdigest()[:16]

    def path(self, number: int) -> Path:
        """A frame's file, under the name that `predict` gives the frame in its results."""
        return self.folder / f"{self.video.stem}_{number:06}.jpg"

    def extract(self) -> tuple[set[Path], list[Problem]]:
        """Write the frames that are not there yet. Returns those that the video lacks, with a warning."""
        if not (wanted := {number for number in self.numbers if not self.path(number).is_file()}):
            return set(), []

        from mao_yolo.core.video.reading import VideoReader

        last = max(wanted)
        with VideoReader(self.video) as video:
            frames = takewhile(lambda frame: frame.number <= last, video.frames())
            for frame in progress_bar(frames, f"Extracting the frames of {self.video.name}", last + 1):
                if frame.number in wanted:
                    wanted.remove(frame.number)
                    with atomic_write(self.path(frame.number)) as file:
                        file.write(cv2.imencode(".jpg", frame.bgr(), _JPEG)[1].tobytes())
        if not wanted:
            return set(), []
        message = (
            f"lacks {counted(len(wanted), 'labelled frame')}, the first after {min(wanted):,} frames. "
            "It is damaged or cut short, or the labels are another video's."
        )
        return set(map(self.path, wanted)), [Problem(self.video, message, "no-frames")]
