"""Writes the sources again with what was found drawn on them."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from mao_yolo.core.detections import Detections
from mao_yolo.core.images import write_image
from mao_yolo.core.threads import ordered_map
from mao_yolo.core.video.layer import clear_layer
from mao_yolo.runtime.frames import Frame, MediaSource
from mao_yolo.runtime.publishing import claim_partial
from mao_yolo.runtime.region import Region
from mao_yolo.runtime.tracking.counting import LineCounter
from mao_yolo.runtime.tracking.overlay import VIDEO_LINE_WIDTH, Overlay, draw_region

if TYPE_CHECKING:
    from mao_yolo.core.video.writing import VideoWriter

Drawn = tuple[Frame, Detections, np.ndarray | None]
"""A frame with its objects, and for a video's frame a layer with their boxes."""


class DrawnCopies:
    """A context that finishes the last video. Each earlier one is finished when the next source begins.

    Args:
        file_for: gives the file to draw a source into.
        threads: how many threads encode a video, or 0 for as many as help.
    """

    def __init__(
        self,
        file_for: Callable[[MediaSource], Path],
        region: Region | None,
        counter: LineCounter | None,
        threads: int,
    ) -> None:
        self._file_for, self._region, self._threads = file_for, region, threads
        self._overlay = Overlay(region, counter)
        self._source: MediaSource | None = None
        self._video: VideoWriter | None = None
        # A signal reaches only the main thread, so in another no frame is ever half written.
        self._encoding = ThreadPoolExecutor(1)
        self._pending: Future[None] | None = None
        self.finished: set[MediaSource | None] = set()
        """The sources that another one has followed, so that their copies are whole."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._encoding:
            self._close_video()

    def draw(self, pairs: Iterable[tuple[Frame, Detections]], workers: int) -> Generator[Drawn]:
        """Draw the boxes, and write each picture at once. Without workers, no frame waits for the next."""
        yield from ordered_map(self._draw, pairs, workers) if workers else map(self._draw, pairs)

    def write(self, frame: Frame, found: Detections, layer: np.ndarray | None) -> None:
        """Take what `draw` gave, in order, and add it to its video."""
        if frame.source != self._source:
            self._close_video()
            self.finished.add(self._source)
            self._source = frame.source
        if layer is None or frame.video is None or frame.source is None:
            return
        if self._video is None:
            from mao_yolo.core.video.writing import VideoWriter  # FFmpeg is slow to load

            self._video = VideoWriter(self._file_for(frame.source), frame.video, self._threads)
        self._overlay.draw(layer, frame, found)
        if self._pending:
            self._pending.result()
        self._pending = self._encoding.submit(self._video.write, frame.video, layer)

    def _close_video(self) -> None:
        video, pending, self._video, self._pending = self._video, self._pending, None, None
        if video:
            self._encoding.submit(video.close).result()
        if pending:
            pending.result()

    def _draw(self, pair: tuple[Frame, Detections]) -> Drawn:
        frame, found = pair
        if frame.video:
            return frame, found, found.draw(clear_layer(frame.size_wh), VIDEO_LINE_WIDTH)
        assert frame.source is not None
        draw_region(pixels := found.draw(frame), self._region)
        _write_picture(self._file_for(frame.source), pixels)
        return frame, found, None


def _write_picture(path: Path, pixels: np.ndarray) -> None:
    """Write under another name first, so that a full disk costs no earlier picture."""
    partial = claim_partial(path, folder=False)
    try:
        write_image(partial, pixels)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
