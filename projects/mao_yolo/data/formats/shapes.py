"""Turns the shapes that people draw in labelling tools into one image's boxes."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.data.formats.text import class_name, number
from mao_yolo.data.limits import limit_boxes
from mao_yolo.data.listing import Labels
from mao_yolo.data.problems import LabelError, counted

Flags = dict[str, float]
"""Values for some of "difficult", "crowd", "occlusion" and "truncation"."""

_FLAG_TYPES = {"difficult": bool, "crowd": bool, "occlusion": int, "truncation": float}
_ATTRIBUTES = {
    **dict.fromkeys(("difficult", "ignore", "ignored"), "difficult"),
    **dict.fromkeys(("crowd", "iscrowd", "is_crowd"), "crowd"),
    "occluded": "occlusion",
    "truncated": "truncation",
}


class Shapes:
    """Collects the objects of one image."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._objects: dict[Hashable, tuple[str, Sequence[float], Flags]] = {}
        self._passed_over: Counter[str] = Counter()

    def add(self, name: Any, xyxy: Sequence[float], flags: Flags | None = None, part_of: Any = None) -> None:
        """Add a box. Those of one class that are `part_of` the same thing become one box around them all."""
        if not isinstance(name, str | int) or not (name := class_name(str(name))):
            raise LabelError(f"shape {len(self._objects) + 1} has no class name.")
        key = len(self._objects) if part_of is None else (name, str(part_of))
        if key in self._objects:
            _, other, other_flags = self._objects[key]
            xyxy = [*map(min, xyxy[:2], other[:2]), *map(max, xyxy[2:], other[2:])]
            flags = other_flags | (flags or {})
        self._objects[key] = name, xyxy, flags or {}
        limit_boxes(len(self._objects))

    def pass_over(self, kind: Any) -> None:
        """Count a shape that encloses no object, such as a line or a point."""
        self._passed_over[str(kind)[:40]] += 1

    def labels(self, size_wh: Size | None = None) -> Labels:
        objects = self._objects.values()
        flags: dict[str, np.ndarray] = {
            flag: np.array([its.get(flag, 0) for _, _, its in objects], kind)
            for flag, kind in _FLAG_TYPES.items()
            if any(flag in its for _, _, its in objects)
        }
        notes = [
            f'{counted(count, "shape")} of the kind "{kind}" passed over: only boxes and outlines are read.'
            for kind, count in self._passed_over.items()
        ]
        corners = np.array([xyxy for _, xyxy, _ in objects], float).reshape(-1, 4)
        return Labels([name for name, _, _ in objects], corners, size_wh, flags, (*self.notes, *notes))


def flags_of(attributes: Mapping[str, Any]) -> Flags:
    """The flags that a shape's attributes switch on, under the names that tools and data sets use."""
    switched_on = (name for name, value in attributes.items() if is_on(value))
    return {flag: 1 for name in switched_on if (flag := _ATTRIBUTES.get(name.strip().lower()))}


def is_on(value: Any) -> bool:
    return str(value).strip().lower() in ("1", "1.0", "true", "yes")


def points_of(points: Any, what: str) -> list[tuple[float, float]]:
    """A list of at least two pairs of numbers. The error says `what` they belong to."""
    is_list = isinstance(points, list) and len(points) > 1
    if not is_list or not all(isinstance(point, list) and len(point) == 2 for point in points):
        raise LabelError(f"{what} needs at least two points, each an x and a y.")
    return [(number(x, f"an x of {what}"), number(y, f"a y of {what}")) for x, y in points]


def around(points: Sequence[tuple[float, float]]) -> list[float]:
    """The xyxy box around some points."""
    xs, ys = zip(*points, strict=True)
    return [min(xs), min(ys), max(xs), max(ys)]


def around_ellipse(x: float, y: float, radius_x: float, radius_y: float, degrees: float = 0) -> list[float]:
    """The xyxy box around an ellipse that is turned about its centre."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    across, down = math.hypot(radius_x * cos, radius_y * sin), math.hypot(radius_x * sin, radius_y * cos)
    return [x - across, y - down, x + across, y + down]
