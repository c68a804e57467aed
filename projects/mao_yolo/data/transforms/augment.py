"""YOLOv5's training augmentation, on a canvas of any shape and with one resampling."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import GREY
from mao_yolo.data.transforms.tiles import Tile, paste

_LIMITS = {"grafts": 64, "rotate": 180}
"""The largest value of each setting that is not a share or a chance."""


def _shift_colours(image: np.ndarray, gains: np.ndarray) -> np.ndarray:
    table = np.arange(256)[:, None] * gains
    table[:, 0] %= 180
    hsv = cv2.LUT(cv2.cvtColor(image, cv2.COLOR_BGR2HSV), table.clip(0, 255).astype(np.uint8)[None])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)


def _equalise(image: np.ndarray) -> np.ndarray:
    lab = cv2.cvtColor(image, cv2.COLOR_BGR2LAB)
    lab[..., 0] = cv2.createCLAHE(2.5).apply(lab[..., 0])
    return cv2.cvtColor(lab, cv2.COLOR_LAB2BGR)


_EFFECTS: tuple[Callable[[np.ndarray], np.ndarray], ...] = (
    lambda image: cv2.blur(image, (3, 3)),
    lambda image: cv2.medianBlur(image, 3),
    lambda image: cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
    _equalise,
)


@dataclass(frozen=True)
class Augmentation:
    """The numbers in a config's `augment`. With all of them at 0, a sample is what prediction would see."""

    mosaic: float = 0
    """The chance that four images meet at a random point."""
    plain_share: float = 0
    """The last share of the epochs, which has no mosaic."""
    scale: float = 0
    """Zoom runs from 1 - scale to 1 + scale."""
    translate: float = 0
    """The largest shift, as a share of the canvas."""
    rotate: float = 0
    """The largest rotation in degrees, either way. A box becomes the upright one around its corners."""
    flip: float = 0
    """The chance that an image is mirrored."""
    hsv: tuple[float, float, float] = (0, 0, 0)
    """The largest relative change of hue, saturation and value."""
    effects: float = 0
    """The chance of each of blur, median blur, grey and local contrast equalisation."""
    grafts: int = 0
    """How many times to try pasting an object of another image into each image. See `CopyPaste`."""
    unbent: float = 0
    """With a focus, the chance that an image is replaced by an unwarped strip of it."""
    misaim: float = 0
    """With a focus, the most by which the warp misses its place, as a share of the image. See `Misaim`."""

    def __post_init__(self) -> None:
        if np.shape(self.hsv) != (3,):
            raise UserError(f"augment.hsv must be three numbers, not {self.hsv}.")
        if not isinstance(self.grafts, int):
            raise UserError(f"augment.grafts is a number of tries, so it must be whole, not {self.grafts}.")
        for name, value in vars(self).items():
            most = _LIMITS.get(name, 1)
            if not all(0 <= each <= most for each in np.ravel(value)):
                raise UserError(f"augment.{name} must lie between 0 and {most}, not {value}.")

    def __call__(
        self, pick: Callable[[int], Tile], canvas_wh: Size, progress: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return a canvas and its objects, (N, 5) float32 rows of class and xyxy.

        `pick(0)` is the sample's own image and `pick(1)` to `pick(3)` are its mosaic partners.
        `progress` is the share of the epochs that are over.
        """
        canvas = np.full((canvas_wh[1], canvas_wh[0], 3), GREY, np.uint8)
        zoom = rng.uniform(1 - self.scale, 1 + self.scale)
        point = np.multiply(canvas_wh, 0.5 + rng.uniform(-self.translate, self.translate, 2))
        pivots = np.array([[0.5, 0.5]])  # the spot of each tile that lies on the point
        if progress < 1 - self.plain_share and rng.random() < self.mosaic:
            point += np.multiply(canvas_wh, zoom * rng.uniform(-0.5, 0.5, 2))
            pivots = rng.permutation(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))
        degrees = rng.uniform(-self.rotate, self.rotate) if self.rotate else 0

        objects = []
        for number, pivot in enumerate(pivots):
            tile = pick(number)
            extent = np.maximum(np.rint(np.multiply(tile.size_wh, zoom)), 1)
            corner = np.floor(point.round() - pivot * extent)
            place = np.concatenate([corner, corner + extent]).astype(int)
            objects.append(paste(canvas, tile, place, rng.random() < self.flip, degrees))

        for effect, draw in zip(_EFFECTS, rng.random(len(_EFFECTS)), strict=True):
            if draw < self.effects:
                canvas = effect(canvas)
        if any(self.hsv):
            canvas = _shift_colours(canvas, 1 + rng.uniform(-1, 1, 3) * self.hsv)
        return canvas, np.concatenate(objects, dtype=np.float32)
