"""Checks of the arguments that Python callers pass. Each returns the value, or raises a `UserError`."""

from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError

_MOST_PIXELS = 1e6


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) > 0


def as_count(name: str, value: Any) -> int:
    """Accept a whole number above 0."""
    if not _is_count(value):
        raise UserError(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def as_number(name: str, value: Any, most: float = 1) -> float:
    """Accept a number from 0 to `most`."""
    if not (isinstance(value, Real) and 0 <= float(value) <= most):
        raise UserError(f"{name} must be from 0 to {most}, not {value!r}.")
    return float(value)


def as_size(name: str, value: Any) -> Size:
    """Accept a width and a height in pixels, or one number for a square."""
    is_pair = isinstance(value, Sequence | np.ndarray) and len(value) == 2
    width, height = value if is_pair else (value, value)
    if not (_is_count(width) and _is_count(height)):
        raise UserError(
            f"{name} must be (width, height) in pixels, or one number for a square, not {value!r}."
        )
    return int(width), int(height)


def as_points(name: str, value: Any) -> np.ndarray:
    """Accept x and y in pixels by turns, however they are grouped, and return them as (N, 2)."""
    with suppress(TypeError, ValueError):
        points = np.array(value, float).reshape(-1, 2)
        if len(points) and (abs(points) <= _MOST_PIXELS).all():
            return points
    raise UserError(f"{name} must be points in pixels, X1,Y1,X2,Y2 and so on, not {value!r}.")
