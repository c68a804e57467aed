"""Draws what a single frame's boxes cannot show: the region, trails, lines and running totals."""

from collections import deque

import cv2
import numpy as np

from mao_yolo.core.boxes import centres
from mao_yolo.core.detections import Detections
from mao_yolo.core.drawing import Colour, colour_of, pen_sizes, write_text
from mao_yolo.core.resampling import size_of
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.region import Region
from mao_yolo.runtime.tracking.counting import DIRECTIONS, Line, LineCounter

VIDEO_LINE_WIDTH = 2
"""A video has one colour for each square of four pixels, so a thinner line would flicker."""
_TRAIL_SECONDS = 2.0
_WHITE: Colour = (255, 255, 255)
_YELLOW: Colour = (0, 230, 255)
_FAR = 1 << 15


def _pixels(points: object) -> np.ndarray:
    return np.rint(np.asarray(points)).clip(-_FAR, _FAR).astype(np.int32)


class Overlay:
    """Draws on the frames of a job, which must come in order and after the counter has seen each."""

    def __init__(self, region: Region | None, counter: LineCounter | None) -> None:
        self._region, self._counter = region, counter
        self._trails: dict[int, deque[tuple[float, float, float]]] = {}  # time, x and y
        self._previous: Frame | None = None

    def draw(self, pixels: np.ndarray, frame: Frame, found: Detections) -> None:
        """Draw into `pixels` themselves."""
        width, text_size = pen_sizes(size_of(pixels), VIDEO_LINE_WIDTH)
        draw_region(pixels, self._region)
        if found.track_ids is not None:
            self._extend_trails(frame, found.track_ids, found.boxes)
            for track_id in found.track_ids.tolist():
                trail = _pixels(self._trails[track_id])[:, 1:]
                cv2.polylines(pixels, [np.ascontiguousarray(trail)], False, colour_of(track_id), width)
        if self._counter:
            for number, line in enumerate(self._counter.lines, 1):
                _draw_line(pixels, line, str(number), width, text_size)
            top = 0
            for text in _totals(self._counter):
                top += write_text(pixels, text, (0, top), text_size)

    def _extend_trails(self, frame: Frame, track_ids: np.ndarray, boxes: np.ndarray) -> None:
        now = frame.time or 0
        kept = self._trails.items() if frame.follows(self._previous) else ()
        self._trails = {key: trail for key, trail in kept if trail[-1][0] > now - _TRAIL_SECONDS}
        self._previous = frame
        for track_id, (x, y) in zip(track_ids.tolist(), centres(boxes).tolist(), strict=True):
            (trail := self._trails.setdefault(track_id, deque())).append((now, x, y))
            while trail[0][0] < now - _TRAIL_SECONDS:
                trail.popleft()


def draw_region(pixels: np.ndarray, region: Region | None) -> None:
    if region:
        width, _ = pen_sizes(size_of(pixels), VIDEO_LINE_WIDTH)
        cv2.polylines(pixels, [_pixels(region.corners)], True, _WHITE, width // 2)


def _draw_line(pixels: np.ndarray, line: Line, name: str, width: int, text_size: int) -> None:
    """Draw the line, and from its middle an arrow that points forward, to its name."""
    ends = np.reshape(line, (2, 2))
    middle, step = ends.mean(0), line.forward * text_size
    first, second, tail, tip, place = _pixels([*ends, middle, middle + 2 * step, middle + 3 * step]).tolist()
    cv2.line(pixels, first, second, _YELLOW, width)
    cv2.arrowedLine(pixels, tail, tip, _YELLOW, width, tipLength=0.35)
    write_text(pixels, name, (place[0] - text_size // 2, place[1] - text_size * 2 // 3), text_size, _YELLOW)


def _totals(counter: LineCounter) -> list[str]:
    texts = []
    for number, count in enumerate(counter.counts, 1):
        for direction in DIRECTIONS:
            classes = ", ".join(f"{n:,} {name}" for name, n in sorted(getattr(count, direction).items()))
            texts.append(f"Line {number} {direction}: {classes or 0}")
    return texts
