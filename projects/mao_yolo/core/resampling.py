"""Resampling images, evenly or not. Bilinear, after as many halvings as keep it from skipping pixels."""

from functools import lru_cache
from itertools import groupby

import cv2
import numpy as np

from mao_yolo.core.boxes import Size

Knots = tuple[float, ...]
"""Where evenly spaced places along an axis end up, as shares that rise from 0 to 1."""
Band = tuple[slice, int]
"""Some of an image's rows or columns, and how many times to halve them."""


def size_of(image: np.ndarray) -> Size:
    return image.shape[1], image.shape[0]


def resize(image: np.ndarray, size_wh: Size) -> np.ndarray:
    """Resize bilinearly, halving first where the image shrinks by more than 2."""
    while size_of(image) != size_wh:
        width, height = (
            (side + 1) // 2 if side > 2 * wanted else min(side, wanted)
            for side, wanted in zip(size_of(image), size_wh, strict=True)
        )
        far = image.shape[1] > 2 * size_wh[0] or image.shape[0] > 2 * size_wh[1]
        image = cv2.resize(image, (width, height) if far else size_wh)
    return image


def resample(image: np.ndarray, size_wh: Size, across: Knots, down: Knots) -> np.ndarray:
    """Warp the image, so that evenly spaced places along each axis move to the knots' shares of `size_wh`.

    Only the bands that shrink by more than 2 are halved, so the magnified ones keep all their detail.
    """
    columns, rows, grid = _sampling(size_of(image), size_wh, across, down)
    image = cv2.vconcat([_halve_rows(image[band], times) for band, times in rows])
    image = cv2.hconcat([_halve_columns(image[:, band], times) for band, times in columns])
    return cv2.remap(image, *grid, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _halve_rows(image: np.ndarray, times: int) -> np.ndarray:
    for _ in range(times):
        image = cv2.addWeighted(image[::2], 0.5, image[1::2], 0.5, 0)  # several times as fast as `resize`
    return image


def _halve_columns(image: np.ndarray, times: int) -> np.ndarray:
    return resize(image, (image.shape[1] >> times, image.shape[0]))


@lru_cache(16)
def _sampling(
    image_wh: Size, size_wh: Size, across: Knots, down: Knots
) -> tuple[list[Band], list[Band], tuple[np.ndarray, np.ndarray]]:
    (columns, x), (rows, y) = map(_sample_axis, image_wh, size_wh, (across, down))
    grid_x, grid_y = np.meshgrid(x, y)
    return columns, rows, cv2.convertMaps(grid_x, grid_y, cv2.CV_16SC2)  # to 1/32 pixel, and twice as fast


@lru_cache(256)
def _sample_axis(length: int, count: int, knots: Knots) -> tuple[list[Band], np.ndarray]:
    """Return the bands of an axis, and where each of `count` samples lies once they are halved."""
    places = np.interp(np.arange(2 * count + 1) / (2 * count), knots, np.linspace(0, length, len(knots)))
    edges, centres = places[::2], places[1::2]
    wanted = np.ceil(np.log2(np.diff(edges) / 2)).clip(0).astype(int)
    halvings = wanted[np.searchsorted(edges, np.arange(length) + 0.5) - 1].tolist()
    cuts = [0]  # between the runs of pixels that become one
    while (start := cuts[-1]) < length:
        times = min(halvings[start], (length - start).bit_length() - 1)
        while min(halvings[start : start + 2**times]) < times:  # it would blur a finer band
            times -= 1
        cuts.append(start + 2**times)
    bands, start = [], 0
    for width, same in groupby(np.diff(cuts).tolist()):
        bands.append((slice(start, start := start + width * len([*same])), width.bit_length() - 1))
    middles = np.add(cuts[:-1], cuts[1:]) / 2
    return bands, np.interp(centres, middles, np.arange(len(middles))).astype(np.float32)
