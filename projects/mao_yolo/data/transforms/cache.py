"""A split's images, decoded and shrunk once."""

import numpy as np

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import CanvasMapping, Placement
from mao_yolo.core.progress import progress_bar
from mao_yolo.core.resampling import size_of
from mao_yolo.core.threads import ordered_map
from mao_yolo.data.transforms.tiles import IGNORE, Tile

_NAMED = 10


def original_size(annotation: Annotation) -> Size:
    assert annotation.size_wh, "the split was read without its images"
    return annotation.size_wh


def cached_bytes(split: Split, mapping: CanvasMapping) -> list[int]:
    """Return the most memory that each image takes in an `ImageCache`."""
    sizes = (mapping.place(original_size(each)).fitted_wh for each in split.annotations)
    return [3 * width * height for width, height in sizes]


class ImageCache:
    """Gives each image shrunk for the canvas, with the same pixels whether it is held in memory or not.

    It lives for one run, so it cannot go stale. Forked loader workers share its memory. With
    `ignore_regions`, a tile has those among its objects. With `by_pixels`, an image is placed as it would be
    for prediction, which `tile` does not know of.
    """

    def __init__(
        self, split: Split, mapping: CanvasMapping, ignore_regions: bool = False, by_pixels: bool = False
    ) -> None:
        self._split, self._mapping, self._ignore_regions = split, mapping, ignore_regions
        self._by_pixels = by_pixels
        self._held: dict[int, tuple[np.ndarray, Placement]] = {}

    def __getitem__(self, index: int) -> np.ndarray:
        return self.placed(index)[0]

    def placed(self, index: int) -> tuple[np.ndarray, Placement]:
        """Return the shrunk image and its placement."""
        if index in self._held:
            return self._held[index]
        annotation = self._split.annotations[index]
        assert annotation.image
        image = read_image(annotation.image)
        if size_of(image) != annotation.size_wh:
            raise UserError(
                f"{annotation.image}: its size was {annotation.size_wh} and is now {size_of(image)}."
            )
        mapping, size_wh = self._mapping, size_of(image)
        placement = mapping.place_pixels(image, size_wh) if self._by_pixels else mapping.place(size_wh)
        return placement.shrink(image), placement

    def without_pixels(self, index: int) -> tuple[Size, np.ndarray]:
        """Return the size and the objects of the image's `Tile`, which need no decoding."""
        annotation = self._split.annotations[index]
        placement = self._mapping.place(original_size(annotation))
        objects = np.column_stack([annotation.labels, placement.shares(annotation.boxes)])
        regions = objects[annotation.ignore_regions] if self._ignore_regions else objects[:0]
        regions[:, 0] = IGNORE
        return placement.fitted_wh, np.vstack([objects[annotation.wanted], regions])

    def tile(self, index: int) -> Tile:
        return Tile(self[index], *self.without_pixels(index))

    def fill(self, limit_bytes: float, threads: int, checked: bool = False) -> int:
        """Hold the images that fit, and return their bytes.

        Unless they are `checked` already, the others are decoded too, to name damaged ones now.
        """
        needed = np.cumsum(cached_bytes(self._split, self._mapping))
        count = int((needed <= limit_bytes).sum()) if checked else len(needed)

        def load(index: int) -> str | None:
            try:
                placed = self.placed(index)
            except UserError as error:
                return str(error)
            if needed[index] <= limit_bytes:
                self._held[index] = placed
            return None

        results = progress_bar(ordered_map(load, range(count), threads), "Reading images", count)
        faults = [fault for fault in results if fault]
        if faults:
            heading = f"Split {self._split.name} has unreadable images ({len(faults)} of {len(needed)}):"
            raise UserError("\n".join([heading, *faults[:_NAMED]]))
        return sum(image.nbytes for image, _ in self._held.values())
