"""Drawing an image and its boxes onto a canvas, with one resampling."""

from typing import NamedTuple

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, box_wh, clip, per_corner
from mao_yolo.core.mapping import GREY
from mao_yolo.core.resampling import size_of

IGNORE = -1
_MIN_VISIBLE_SHARE = 0.1
_MIN_VISIBLE_SIDE = 2


class Tile(NamedTuple):
    """One of the images that make up a training sample, at any resolution."""

    image: np.ndarray
    size_wh: Size
    """Its size on the canvas at zoom 1."""
    objects: np.ndarray
    """(N, 5) rows of class and xyxy, the latter as shares of the image's sides.

    An ignore region has the class `IGNORE`.
    """


def _turned(xyxy: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    """Return the upright boxes around boxes (N, 4) that a 2x3 matrix has rotated."""
    corners = xyxy[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2) @ rotation[:, :2].T + rotation[:, 2]
    return np.hstack([corners.min(1), corners.max(1)])


def _pixel_map(
    tile: Tile, place: np.ndarray, flip: bool, origin_xy: Size, rotation: np.ndarray
) -> np.ndarray:
    """Return the 2x3 matrix from the canvas's pixels, counted from `origin_xy`, to the tile's pixels.

    OpenCV counts from pixel centres and boxes count from corners, hence the halves.
    """
    back, step = cv2.invertAffineTransform(rotation), np.divide(size_of(tile.image), box_wh(place))
    start = (back @ (*np.add(origin_xy, 0.5), 1) - place[:2]) * step - 0.5
    matrix = np.column_stack([back[:, :2] * step[:, None], start])
    if flip:
        matrix[0] = (0, 0, tile.image.shape[1] - 1) - matrix[0]
    return matrix


def paste(canvas: np.ndarray, tile: Tile, place: np.ndarray, flip: bool, degrees: float = 0) -> np.ndarray:
    """Draw a tile onto the canvas, and return its visible objects as rows of class and xyxy.

    Args:
        place: an integer xyxy, which may overhang the canvas. Only the pixels that show are computed.
        flip: whether to mirror the tile within its place.
        degrees: how far to turn the placed tile anticlockwise about the canvas's centre.
    """
    canvas_wh = size_of(canvas)
    rotation = cv2.getRotationMatrix2D((canvas_wh[0] / 2, canvas_wh[1] / 2), degrees, 1)
    covered = _turned(place[None], rotation)[0].round().astype(int) if degrees else place
    left, top, right, bottom = clip(covered, canvas_wh).tolist()
    if left == right or top == bottom:
        return tile.objects[:0]
    # A turned tile covers only a part of the box around it, and must leave the rest to its neighbours.
    window = canvas[top:bottom, left:right]
    window[:] = cv2.warpAffine(
        tile.image,
        _pixel_map(tile, place, flip, (left, top), rotation),
        size_of(window),
        window.copy() if degrees else None,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_TRANSPARENT if degrees else cv2.BORDER_REPLICATE,
    )

    shares = tile.objects[:, 1:]
    if flip:
        shares = shares[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (1, 0, 1, 0)
    whole = shares * np.tile(box_wh(place), 2) + np.tile(place[:2], 2)
    if degrees:
        whole = _turned(whole, rotation)
    seen = clip(whole, canvas_wh)
    sliver = (box_wh(seen) < np.minimum(box_wh(whole), _MIN_VISIBLE_SIDE)).any(1)
    keep = (area(seen) > _MIN_VISIBLE_SHARE * area(whole)) & ~sliver
    keep |= (tile.objects[:, 0] == IGNORE) & (area(seen) > 0)
    return np.column_stack([tile.objects[:, 0], seen])[keep]


def crop(tile: Tile, whole_wh: Size, window: tuple[int, int, int, int]) -> Tile:
    """Return the part of a tile that lies in an xyxy window, when the tile is drawn at `whole_wh`."""
    left, top, right, bottom = window
    image = np.full((bottom - top, right - left, 3), GREY, np.uint8)
    objects = paste(image, tile, np.array([0, 0, *whole_wh]) - (left, top, left, top), flip=False)
    return Tile(image, size_of(image), objects / (1, *per_corner(size_of(image))))
