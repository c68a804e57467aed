"""Counts the tracks that cross lines."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mao_yolo.core.arguments import as_number, as_points
from mao_yolo.core.boxes import Size, box_wh, centres
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.runtime.frames import Frame

DIRECTIONS = ("forward", "backward")
_INTERVALS = (1, 5, 15, 60, 300, 900, 3600)
"""The seconds that a time bin may last by default. Each is a multiple of the one before."""
_MOST_BINS = 30
_LEAST_MARGIN, _USUAL_MARGIN = 4, 10
_FORGET_UPDATES = 2000
"""A track is forgotten after one to two times this many frames without it, when no tracker still has it."""


class Line(NamedTuple):
    """Two points in pixels. Forward is from left to right, looking from the first to the second."""

    x1: float
    y1: float
    x2: float
    y2: float

    def offsets(self, points: np.ndarray) -> np.ndarray:
        """Return how far points (N, 2) lie to its right, in pixels."""
        return (points - (self.x1, self.y1)) @ self.forward

    @property
    def forward(self) -> np.ndarray:
        """The unit vector across it."""
        across = self.y1 - self.y2, self.x2 - self.x1
        return np.divide(across, math.hypot(*across))

    def spans(self, point: np.ndarray) -> bool:
        """Say whether a point on the endless line lies between the two ends."""
        return bool((point - (self.x1, self.y1)) @ (point - (self.x2, self.y2)) <= 1e-6)

    def __str__(self) -> str:
        return ",".join(f"{each:g}" for each in self)


def as_lines(value: Any) -> list[Line]:
    """Accept one line or several, each as X1, Y1, X2, Y2 or as two points."""
    points = as_points("line", value)
    if len(points) % 2 or np.shape(value)[-1] not in (2, 4) or (points[::2] == points[1::2]).all(1).any():
        raise UserError(f"A line is two different points, X1,Y1,X2,Y2 in pixels, not {value!r}.")
    rows = points.reshape(-1, 4).tolist()
    return [Line(*(int(each) if each.is_integer() else each for each in row)) for row in rows]


class Crossing(NamedTuple):
    """A track's passing of a line."""

    line: int
    """The line's index, from 0."""
    direction: str
    """`forward` or `backward`."""
    label: str
    track_id: int


@dataclass(frozen=True)
class LineCount:
    """How many objects of each class crossed a line, in each direction."""

    line: Line
    forward: Counter[str]
    backward: Counter[str]

    def to_json(self) -> dict[str, Any]:
        return {"line": list(self.line), "forward": dict(self.forward), "backward": dict(self.backward)}


@dataclass
class Timeline:
    """One video's crossings by time. Without a fixed interval, its bins grow as the video gets longer."""

    interval: float
    grows: bool
    bins: Counter[tuple[int, int, str, str]]
    """The count for each bin's index, line's index, direction and class."""
    seconds: float = 0
    """Where the latest frame ends."""

    def extend(self, seconds: float) -> None:
        self.seconds = max(self.seconds, seconds)
        while self.grows and seconds > _MOST_BINS * self.interval and self.interval < _INTERVALS[-1]:
            longer = next(each for each in _INTERVALS if each > self.interval)
            merged = Counter[tuple[int, int, str, str]]()
            for (index, *rest), count in self.bins.items():
                merged[(index // round(longer / self.interval), *rest)] += count  # type: ignore[index]
            self.interval, self.bins = longer, merged

    @property
    def edges(self) -> list[float]:
        """The seconds at which the bins start, and at which the last one ends."""
        count = max(math.ceil(round(self.seconds / self.interval, 6)), 1)
        return [*(round(index * self.interval, 3) for index in range(count)), round(self.seconds, 3)]


@dataclass
class _Passage:
    """Where one track is with regard to one line."""

    centre: np.ndarray
    offset: float
    is_right: bool
    """The side on which it was last counted, or else first seen."""
    went_through: bool = False
    """Whether it last changed sides between the line's ends, and not around one."""


class LineCounter:
    """Counts the box centres that pass lines.

    A crossing counts once the centre is clear of the line by a third of the box, within limits of 4 pixels
    and of 10 pixels or a hundredth of the frame's diagonal. So a box that trembles on a line counts once.

    Args:
        lines: one or more lines, each X1, Y1, X2, Y2 in pixels.
        interval: the seconds in a time bin. The default is a round number that gives at most 30 bins, up to
            an hour.
    """

    def __init__(self, lines: Any, interval: float | None = None) -> None:
        self.lines = as_lines(lines)
        if interval is not None and as_number("interval", interval, 1e9) < 0.1:
            raise UserError(f"interval must be at least 0.1 seconds, not {interval!r}.")
        self._interval = interval
        self.counts = [LineCount(line, Counter(), Counter()) for line in self.lines]
        """Each line's totals so far, over all videos."""
        self.timelines: dict[object, Timeline] = {}
        """Each video's counts by time, under its `Frame.source`."""
        self._passages: dict[tuple[int, int], _Passage] = {}
        self._older: dict[tuple[int, int], _Passage] = {}
        self._previous: Frame | None = None
        self._updates = 0

    def check_size(self, size_wh: Size) -> None:
        """Raise a `UserError` if a line lies outside a frame of that size, or is in shares of it."""
        for line in self.lines:
            ends = np.reshape(line, (2, 2))
            if (ends.min(0) >= size_wh).any() or (ends.max(0) <= 1).any():
                raise UserError(
                    "The line {} does not cross the frame of {}x{} pixels.".format(line, *size_wh)
                )

    def update(self, frame: Frame, found: Detections) -> list[Crossing]:
        """Take the next frame's tracked objects, and return the crossings that they complete."""
        if found.track_ids is None:
            raise UserError("Counting needs tracks: use detector.stream(source, track=True), or a Tracker.")
        timeline = self._timeline(frame)
        points, sizes, labels = centres(found.boxes), box_wh(found.boxes), found.labels
        most = max(_USUAL_MARGIN, math.hypot(*frame.size_wh) / 100)
        crossings = []
        for index, line in enumerate(self.lines):
            offsets, margins = line.offsets(points), (sizes @ abs(line.forward) / 3).clip(_LEAST_MARGIN, most)
            for row, track_id in enumerate(found.track_ids.tolist()):
                if direction := self._move((index, track_id), points[row], offsets[row], margins[row]):
                    crossings.append(Crossing(index, direction, labels[row], track_id))
        for index, direction, label, _ in crossings:
            getattr(self.counts[index], direction)[label] += 1
            timeline.bins[int((frame.time or 0) / timeline.interval + 1e-9), index, direction, label] += 1
        return crossings

    def _timeline(self, frame: Frame) -> Timeline:
        """Return the frame's video's timeline, and forget the tracks that cannot come back."""
        if not frame.follows(self._previous):
            self.check_size(frame.size_wh)
            self._passages, self._older = {}, {}
        self._previous, self._updates = frame, self._updates + 1
        if self._updates % _FORGET_UPDATES == 0:
            self._passages, self._older = {}, self._passages
        if frame.source not in self.timelines:
            self.timelines[frame.source] = Timeline(self._interval or 1, self._interval is None, Counter())
        timeline = self.timelines[frame.source]
        timeline.extend((frame.time or 0) + (frame.video.duration if frame.video else 1e-3))
        return timeline

    def _move(self, key: tuple[int, int], centre: np.ndarray, offset: float, margin: float) -> str | None:
        """Move a track with regard to a line, and return the direction if it has now crossed it."""
        is_right = offset > 0
        passage = self._passages.get(key) or self._older.get(key) or _Passage(centre, offset, is_right)
        self._passages[key] = passage
        if is_right != (passage.offset > 0):
            meeting = passage.centre + (centre - passage.centre) * passage.offset / (passage.offset - offset)
            passage.went_through = self.lines[key[0]].spans(meeting)
        passage.centre, passage.offset = centre, offset
        if is_right == passage.is_right or abs(offset) < margin:
            return None
        passage.is_right = is_right
        return ("forward" if is_right else "backward") if passage.went_through else None
