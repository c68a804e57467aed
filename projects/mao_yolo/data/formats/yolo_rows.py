"""What a YOLO row with more than five fields holds: a polygon, or a box and then something else.

One row cannot tell, since `0 .7 .7 .1 .1 .68 .68 .72 .72` is both four corners and a box with two key points.
The rows of a data set together nearly always can.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from mao_yolo.data.formats.text import is_number

Layout = Literal["box", "polygon", "unclear"]

_MOST = 0.9
_SLACK = 0.02


def layout_of(rows: Sequence[list[str]]) -> Layout:
    """Judge a sample of long rows. Polygons differ in length, and the other kinds never do."""
    rows = [row for row in rows if all(map(is_number, row)) and "," not in "".join(row)]
    if len({len(row) for row in rows}) != 1:
        return "polygon"
    table = np.array([list(map(float, row[1:])) for row in rows])
    centres, sizes, rest = table[:, None, :2], table[:, None, 2:4], table[:, 4:]
    count = rest.shape[1]
    if count % 3 == 0 and np.isin(rest[:, 2::3], (0, 1, 2)).all():
        return "box"  # key points, each with its visibility
    if count <= 2 and all(row[-1].removeprefix("-").isdecimal() for row in rows):
        return "box"  # a track id, perhaps after a score
    if count % 2 or (count == 4 and _are_parallelograms(table.reshape(-1, 4, 2))):
        return "polygon"

    def mostly_inside(points: np.ndarray) -> bool:
        inside = (np.abs(points - centres) <= sizes / 2 + _SLACK).all(axis=2)
        return bool((inside | ~points.any(axis=2)).mean() >= _MOST)  # a hidden key point is at 0, 0

    fits_image = (np.abs(centres - 0.5) + sizes / 2 <= 0.5 + _SLACK).all(axis=2).mean() >= _MOST
    points = [rest.reshape(len(rest), -1, step)[..., :2] for step in (2, 3) if count % step == 0]
    # A polygon's second point lies near its first. A box's width and height have no reason to.
    could_be_box = fits_image and any(map(mostly_inside, points)) and not mostly_inside(sizes)
    return "unclear" if could_be_box else "polygon"


def _are_parallelograms(corners: np.ndarray) -> bool:
    """Whether the rows are rotated boxes, which fractions of an image's sides shear."""
    skew = np.abs(corners[:, 0] + corners[:, 2] - corners[:, 1] - corners[:, 3]).max(axis=1)
    return bool((skew <= _SLACK).mean() >= 0.5)
