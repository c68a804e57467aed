"""Copy-paste for boxes: an object moves into another image with all that is above and below it."""

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.mapping import same_shape
from mao_yolo.core.resampling import size_of
from mao_yolo.data.transforms.cache import ImageCache
from mao_yolo.data.transforms.tiles import IGNORE, Tile, crop

_FADE = 4
"""A strip's sides fade in over this many pixels, and its margins are at least as wide."""


class CopyPaste:
    """Puts full-height strips with an object into a tile's free places. Every class is drawn equally often.

    An object keeps its height in the frame, and so the size that a camera gives it there.
    """

    def __init__(self, split: Split, images: ImageCache) -> None:
        labels = [each.labels[each.wanted] for each in split.annotations]
        donors = np.array([(image, row) for image, own in enumerate(labels) for row in range(len(own))])
        joined = np.concatenate(labels)
        self._by_class, self._images = [donors[joined == label] for label in np.unique(joined)], images

    def __call__(self, host: Tile, tries: int, rng: np.random.Generator) -> Tile:
        """A try is given up if its strip would cover an object, or comes from an image of another shape."""
        image, objects = host.image.copy(), host.objects
        width, height = size_of(image)
        for _ in range(tries):
            donors = self._by_class[rng.integers(len(self._by_class))]
            index, row = donors[rng.integers(len(donors))].tolist()
            donor_wh, offered = self._images.without_pixels(index)
            if not same_shape(donor_wh[0] / donor_wh[1], width / height):
                continue
            start, end = offered[row, [1, 3]] * width
            margin = max((end - start) / 2, _FADE)
            start, end = int(max(start - margin, 0)), int(min(end + margin, width))
            span = end - start
            left = int(rng.integers(width - span + 1))
            covered = (objects[:, 3] * width > left) & (objects[:, 1] * width < left + span)
            if (covered & (objects[:, 0] != IGNORE)).any():
                continue
            donor = Tile(self._images[index], donor_wh, offered)
            strip = crop(donor, (width, height), (start, 0, end, height))
            place = image[:, left : left + span]
            from_edge = np.arange(1, span + 1, dtype=np.float32)
            share = (np.minimum(from_edge, from_edge[::-1])[:, None] / _FADE).clip(max=1)
            place[:] = (share * strip.image + (1 - share) * place).round()
            strip.objects[:, [1, 3]] = (left + strip.objects[:, [1, 3]] * span) / width
            objects = np.vstack([objects, strip.objects])
        return Tile(image, host.size_wh, objects)
