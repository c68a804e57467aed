"""A split's images, decoded and shrunk once."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from rich.console import Console
from rich.progress import track

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import Letterbox, resize, size_of

_NAMED = 10


def original_size(annotation: Annotation) -> Size:
    assert annotation.size_wh, "the split was read without its images"
    return annotation.size_wh


class ImageCache:
    """Holds images at no more than their size on the canvas, up to `limit_bytes`.

    The rest are decoded whenever they are asked for, with the same result. Every image is decoded once
    at the start, so a damaged one is named before training. Forked loader workers share the memory.
    """

    def __init__(self, split: Split, mapping: Letterbox, limit_bytes: float, threads: int) -> None:
        self._annotations, self._mapping = split.annotations, mapping
        self._held: dict[int, np.ndarray] = {}
        needed = np.cumsum([3 * np.prod(self._stored_size(each)) for each in self._annotations])
        count = int(np.searchsorted(needed, limit_bytes, side="right"))
        self.bytes = int(needed[count - 1]) if count else 0

        def load(index: int) -> str | None:
            try:
                image = self[index]
            except UserError as error:
                return str(error)
            if index < count:
                self._held[index] = image
            return None

        pool, console = ThreadPoolExecutor(threads), Console(stderr=True)
        try:
            results = pool.map(load, range(len(split)))
            shown = track(
                results, "Reading images", len(split), console=console, disable=not console.is_terminal
            )
            faults = [fault for fault in shown if fault]
        finally:
            pool.shutdown(cancel_futures=True)
        if faults:
            heading = f"Split {split.name} has unreadable images ({len(faults)} of {len(split)}):"
            raise UserError("\n".join([heading, *faults[:_NAMED]]))

    def __getitem__(self, index: int) -> np.ndarray:
        if index in self._held:
            return self._held[index]
        annotation = self._annotations[index]
        assert annotation.image
        image = read_image(annotation.image)
        if size_of(image) != annotation.size_wh:
            raise UserError(
                f"{annotation.image}: its size was {annotation.size_wh} and is now {size_of(image)}."
            )
        return resize(image, self._stored_size(annotation))

    def _stored_size(self, annotation: Annotation) -> Size:
        original = original_size(annotation)
        return min(original, self._mapping.fitted(original))
