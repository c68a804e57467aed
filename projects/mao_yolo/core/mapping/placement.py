"""How one image lies on the canvas."""

from dataclasses import KW_ONLY, dataclass, replace

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, clip, per_corner
from mao_yolo.core.detections import Detections
from mao_yolo.core.resampling import resize, size_of

GREY = 114
"""The canvas's colour where there is no image."""


@dataclass(frozen=True)
class Placement:
    """One image, scaled to `fitted_wh` and centred on the canvas. It moves pixels and boxes alike.

    The methods that take pixels also take those of a copy that was decoded at a reduced size.
    Boxes are xyxy arrays of shape (..., 4).
    """

    image_wh: Size
    """The original image's size, which its boxes refer to."""
    canvas_wh: Size
    fitted_wh: Size
    """The size that the image has on the canvas."""
    _: KW_ONLY
    corner_xy: tuple[int, int] | None = None
    """Where the image starts, if it is not centred. It may overhang the canvas."""
    view: str | None = None
    """Which way a focus has sent the image."""

    @property
    def finest_wh(self) -> np.ndarray:
        """The size that the image would have if all of it were scaled like its most magnified part."""
        return np.array(self.fitted_wh)

    def shrink(self, image: np.ndarray) -> np.ndarray:
        """Return the image as it looks on the canvas, without bars. A small one is not enlarged yet."""
        return resize(image, min(size_of(image), self.fitted_wh, key=np.prod))

    def pad(self, shrunk: np.ndarray) -> np.ndarray:
        """Return the canvas with the result of `shrink` on it."""
        (width, height), (left, top) = self.fitted_wh, self._corner_xy
        right, bottom = self.canvas_wh[0] - width - left, self.canvas_wh[1] - height - top
        fitted = resize(shrunk, self.fitted_wh)
        if not (left or top or right or bottom):
            return np.ascontiguousarray(fitted)
        shown = fitted[max(-top, 0) : height + min(bottom, 0), max(-left, 0) : width + min(right, 0)]
        bars = (max(each, 0) for each in (top, bottom, left, right))
        return cv2.copyMakeBorder(shown, *bars, cv2.BORDER_CONSTANT, value=(GREY,) * 3)  # type: ignore[call-overload]

    def draw(self, image: np.ndarray) -> np.ndarray:
        """Return the canvas, (H, W, 3) uint8, with the image on it."""
        return self.pad(self.shrink(image))

    def shares(self, xyxy: np.ndarray) -> np.ndarray:
        """Turn boxes in the image into shares, from 0 to 1, of the sides of what `shrink` returns."""
        return xyxy / per_corner(self.image_wh)

    def to_canvas(self, xyxy: np.ndarray) -> np.ndarray:
        """Turn boxes in the image into boxes on the canvas."""
        return self.shares(xyxy) * per_corner(self.fitted_wh) + per_corner(self._corner_xy)

    def to_image(self, xyxy: np.ndarray) -> np.ndarray:
        """Turn boxes on the canvas into boxes in the image, clipped to it."""
        shares = (xyxy - per_corner(self._corner_xy)) / per_corner(self.fitted_wh)
        return clip(self._from_shares(shares), self.image_wh).astype(xyxy.dtype)

    def restore(self, found: Detections) -> Detections:
        """Turn detections on the canvas into detections in the image, dropping those wholly outside it."""
        boxes = self.to_image(found.boxes)
        return replace(found, boxes=boxes, view=self.view)[area(boxes) > 0]

    def _from_shares(self, shares: np.ndarray) -> np.ndarray:
        return shares * per_corner(self.image_wh)

    @property
    def _corner_xy(self) -> tuple[int, int]:
        spare_x, spare_y = self.canvas_wh[0] - self.fitted_wh[0], self.canvas_wh[1] - self.fitted_wh[1]
        return self.corner_xy or (spare_x // 2, spare_y // 2)
