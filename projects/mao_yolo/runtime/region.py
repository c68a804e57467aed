"""The part of the frame whose detections the user wants."""

from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np

from mao_yolo.core.arguments import as_points
from mao_yolo.core.boxes import Size, centres
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping.window import Window


@dataclass(frozen=True)
class Region:
    """A part of the frame. An object is in it if its box's centre is."""

    corners: np.ndarray
    """(N, 2) float32 pixels, in order around the polygon."""

    @classmethod
    def of(cls, value: Any) -> Self:
        """Take two opposite corners of a rectangle, or three or more of a polygon, as numbers or pairs."""
        corners = as_points("region", value).astype(np.float32)
        if len(corners) == 2:
            (left, top), (right, bottom) = corners
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        if len(corners) < 3 or cv2.contourArea(cv2.convexHull(corners)) <= 1:
            raise UserError(
                "region must be a rectangle X1,Y1,X2,Y2 or a polygon X1,Y1,X2,Y2,X3,Y3,... with some area, "
                f"in pixels, not {value!r}."
            )
        return cls(corners)

    @property
    def window(self) -> Window:
        """The xyxy rectangle around it, less what lies left of or above any frame."""
        left, top, right, bottom = np.r_[self.corners.min(0), self.corners.max(0)].clip(0).tolist()
        return left, top, right, bottom

    def check_size(self, size_wh: Size) -> None:
        """Raise a `UserError` if it lies outside a frame of that size."""
        left, top, right, bottom = self.window
        if left >= min(right, size_wh[0]) or top >= min(bottom, size_wh[1]):
            raise UserError("The region lies outside the frame of {}x{} pixels.".format(*size_wh))

    def holds(self, xyxy: np.ndarray) -> np.ndarray:
        """Return a mask of the boxes whose centres are inside or on the edge."""
        sides = [cv2.pointPolygonTest(self.corners, centre, False) for centre in centres(xyxy).tolist()]
        return np.array(sides) >= 0
