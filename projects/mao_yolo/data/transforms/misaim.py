"""Shows a focus model the frames of a camera that pitches, or points a little to one side."""

import numpy as np

from mao_yolo.core.mapping.focus import Focus, warp_boxes
from mao_yolo.core.resampling import Knots, resample, size_of
from mao_yolo.data.transforms.tiles import Tile

_STEPS = 5


class Misaim:
    """Warps a warped tile again, to what it would be if the focus had been aimed beside its place.

    Small shifts are more frequent than large ones, which reach `most` of the image's side.
    """

    def __init__(self, focus: Focus, most: float) -> None:
        aimed = [focus.aimed((shift, shift)) for shift in np.linspace(-most, most, 2 * _STEPS + 1).tolist()]
        self._across = [_between(focus.across, each.across) for each in aimed]
        self._down = [_between(focus.down, each.down) for each in aimed]
        self._canvas_wh = focus.canvas_wh

    def __call__(self, tile: Tile, rng: np.random.Generator) -> Tile:
        column, row = rng.triangular(0, _STEPS, 2 * _STEPS, 2).round().astype(int)
        if tile.size_wh != self._canvas_wh:  # an image of another shape, which is not warped
            return tile
        axes = self._across[column], self._down[row]
        objects = np.column_stack([tile.objects[:, 0], warp_boxes(tile.objects[:, 1:], *axes)])
        return Tile(resample(tile.image, size_of(tile.image), *axes), tile.size_wh, objects)


def _between(first: Knots, second: Knots) -> Knots:
    """Return the warp that turns the result of the first into that of the second."""
    return tuple(np.interp(np.linspace(0, 1, len(first)), first, second).tolist())
