"""A split's images, decoded and shrunk once."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from rich.console import Console
from rich.progress import track

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.core.resampling import size_of
from mao_yolo.data.augment import Tile

_NAMED = 10


def original_size(annotation: Annotation) -> Size:
    assert annotation.size_wh, "the split was read without its images"
    return annotation.size_wh


class ImageCache:
    """Gives each image at no more than its size on the canvas, the same whether it is held or not.

    It lives for one run, so it cannot go stale. Forked loader workers share its memory.
    """

    def __init__(self, split: Split, mapping: CanvasMapping) -> None:
        self._split, self._mapping = split, mapping
        self._held: dict[int, np.ndarray] = {}

    def __getitem__(self, index: int) -> np.ndarray:
        if index in self._held:
            return self._held[index]
        annotation = self._split.annotations[index]
        assert annotation.image
        image = read_image(annotation.image)
        if size_of(image) != annotation.size_wh:
            raise UserError(
                f"{annotation.image}: its size was {annotation.size_wh} and is now {size_of(image)}."
            )
        return self._mapping.place(size_of(image)).shrink(image)

    def outline(self, index: int) -> tuple[Size, np.ndarray]:
        """All of the image's `Tile` but its pixels, with the objects to train on."""
        annotation = self._split.annotations[index]
        placement = self._mapping.place(original_size(annotation))
        objects = np.column_stack([annotation.labels, placement.shares(annotation.boxes)])
        return placement.fitted_wh, objects[annotation.wanted]

    def tile(self, index: int) -> Tile:
        return Tile(self[index], *self.outline(index))

    def fill(self, limit_bytes: float, threads: int, checked: bool = False) -> int:
        """Hold the images that fit, and return their bytes.

        Unless they are `checked` already, the others are decoded too, to name damaged ones now.
        """
        sizes = (self._mapping.place(original_size(each)).fitted_wh for each in self._split.annotations)
        needed = np.cumsum([3 * width * height for width, height in sizes])
        count = int((needed <= limit_bytes).sum()) if checked else len(needed)

        def load(index: int) -> str | None:
            try:
                image = self[index]
            except UserError as error:
                return str(error)
            if needed[index] <= limit_bytes:
                self._held[index] = image
            return None

        pool, console = ThreadPoolExecutor(threads), Console(stderr=True)
        try:
            results = pool.map(load, range(count))
            hidden = not console.is_terminal
            shown = track(results, "Reading images", count, console=console, transient=True, disable=hidden)
            faults = [fault for fault in shown if fault]
        finally:
            pool.shutdown(cancel_futures=True)
        if faults:
            heading = f"Split {self._split.name} has unreadable images ({len(faults)} of {len(needed)}):"
            raise UserError("\n".join([heading, *faults[:_NAMED]]))
        return sum(image.nbytes for image in self._held.values())
