"""YOLOv5's training augmentation, on a canvas of any shape and with one resampling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, box_wh, clip
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import GREY
from mao_yolo.core.resampling import size_of

_MIN_VISIBLE_SHARE = 0.1
_MIN_VISIBLE_SIDE = 2
_MOST_GRAFTS = 64


class Tile(NamedTuple):
    """A source image at any resolution."""

    image: np.ndarray
    size_wh: Size
    """Its size on the canvas at zoom 1."""
    objects: np.ndarray
    """(N, 5) rows of class and xyxy, the latter as shares of the image's sides."""


def paste(canvas: np.ndarray, tile: Tile, place: np.ndarray, flip: bool) -> np.ndarray:
    """Draw a tile into `place`, an integer xyxy that may overhang the canvas; returns its visible objects."""
    canvas_wh, extent = size_of(canvas), box_wh(place)
    left, top, right, bottom = clip(place, canvas_wh).tolist()
    if left == right or top == bottom:
        return tile.objects[:0]
    # Only the pixels that show are computed. OpenCV counts from pixel centres, hence the halves.
    step = np.divide(size_of(tile.image), extent)
    start = ((left, top) - place[:2] + 0.5) * step - 0.5
    shares = tile.objects[:, 1:]
    if flip:
        step[0], start[0] = -step[0], tile.image.shape[1] - 1 - start[0]
        shares = shares[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (1, 0, 1, 0)
    canvas[top:bottom, left:right] = cv2.warpAffine(
        tile.image,
        np.column_stack([np.diag(step), start]),
        (right - left, bottom - top),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    whole = shares * np.tile(extent, 2) + np.tile(place[:2], 2)
    seen = clip(whole, canvas_wh)
    sliver = (box_wh(seen) < np.minimum(box_wh(whole), _MIN_VISIBLE_SIDE)).any(1)
    keep = (area(seen) > _MIN_VISIBLE_SHARE * area(whole)) & ~sliver
    return np.column_stack([tile.objects[:, 0], seen])[keep]


def cut(tile: Tile, whole_wh: Size, window: tuple[int, int, int, int]) -> Tile:
    """The part of a tile, drawn at `whole_wh`, that lies in an xyxy window."""
    left, top, right, bottom = window
    image = np.full((bottom - top, right - left, 3), GREY, np.uint8)
    objects = paste(image, tile, np.array([0, 0, *whole_wh]) - (left, top, left, top), flip=False)
    return Tile(image, size_of(image), objects / (1, *size_of(image) * 2))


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
    """A config's `augment`. With every field at 0 a sample is the letterboxed image."""

    mosaic: float = 0
    """The chance that four images meet at a random point."""
    plain_share: float = 0
    """The last share of the epochs, which has no mosaic."""
    scale: float = 0
    """Zoom runs from 1 - scale to 1 + scale."""
    translate: float = 0
    """The largest shift, as a share of the canvas."""
    flip: float = 0
    """The chance that an image is mirrored."""
    hsv: tuple[float, float, float] = (0, 0, 0)
    """The largest relative change of hue, saturation and value."""
    effects: float = 0
    """The chance of each of blur, median blur, grey and local contrast equalisation."""
    grafts: int = 0
    """How many times to try putting an object of another image into each image. See `Grafts`."""
    unbent: float = 0
    """With a focus, the chance that an image is replaced by an evenly scaled strip of it."""

    def __post_init__(self) -> None:
        if np.shape(self.hsv) != (3,):
            raise UserError(f"augment.hsv must be three numbers, not {self.hsv}.")
        if not isinstance(self.grafts, int):
            raise UserError(f"augment.grafts is a number of tries, so it must be whole, not {self.grafts}.")
        for name, value in vars(self).items():
            most = _MOST_GRAFTS if name == "grafts" else 1
            if not all(0 <= each <= most for each in np.ravel(value)):
                raise UserError(f"augment.{name} must lie between 0 and {most}, not {value}.")

    def __call__(
        self, pick: Callable[[int], Tile], canvas_wh: Size, progress: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """A canvas and its objects, (N, 5) float32 rows of class and xyxy.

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

        objects = []
        for number, pivot in enumerate(pivots):
            tile = pick(number)
            extent = np.maximum(np.rint(np.multiply(tile.size_wh, zoom)), 1)
            corner = np.floor(point.round() - pivot * extent)
            place = np.concatenate([corner, corner + extent]).astype(int)
            objects.append(paste(canvas, tile, place, rng.random() < self.flip))

        for effect, draw in zip(_EFFECTS, rng.random(len(_EFFECTS)), strict=True):
            if draw < self.effects:
                canvas = effect(canvas)
        if any(self.hsv):
            canvas = _shift_colours(canvas, 1 + rng.uniform(-1, 1, 3) * self.hsv)
        return canvas, np.concatenate(objects, dtype=np.float32)
