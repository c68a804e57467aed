"""From frames to detections, on a backend that is open."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial
from itertools import chain, islice
from threading import Lock
from typing import Self

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike
from mao_yolo.core.mapping import CanvasMapping, FollowingLetterbox, Letterbox, Placement
from mao_yolo.core.notes import Notify
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.backends.any_canvas import AnyCanvasBackend
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.tiling import SMALLEST_TILE, Tiling

_Prepared = tuple[Frame, tuple[np.ndarray, Placement] | None]
"""A frame with its canvas and placement, which one that is cut into strips lacks."""
_NOTING = Lock()


class Pipeline:
    """Puts frames on a canvas, runs them, and takes the boxes back.

    Args:
        tile: the size of the tiles to detect in, True for those that fill the canvas, or False for none.
        follow: whether an image of quite another shape may get another canvas.
        window: the xyxy pixels of each frame that are of interest. Objects outside it may be reported too.
    """

    def __init__(
        self,
        backend: Backend,
        notify: Notify,
        tile: Size | bool = False,
        overlap: float = Tiling.overlap,
        follow: bool = True,
        window: tuple[float, float, float, float] | None = None,
    ) -> None:
        self.backend, self.card, self._notify, self.window = backend, backend.card, notify, window
        self.mapping = self.card.mapping.for_tiles() if tile else self.card.mapping
        self.tiling = Tiling(self.mapping.tile_wh if tile is True else tile, overlap) if tile else None
        self._pools: dict[int, ThreadPoolExecutor] = {}
        self._instead: FollowingLetterbox | None = None
        """What a checkpoint would do in place of a fixed canvas, until the user has been told so."""
        if type(self.mapping) is Letterbox and self.tiling is None and follow:
            following = FollowingLetterbox.of(self.mapping.canvas_wh, self.card.data.aspect)
            if isinstance(self.backend, AnyCanvasBackend):
                self.mapping = following
            else:
                self._instead = following

    def for_images(self, sizes_wh: Sequence[Size]) -> Self:
        """Return a detector that keeps to the trained canvas, as validation does, if most sizes suit it."""
        mapping = self._instead or self.mapping
        if not isinstance(mapping, FollowingLetterbox):
            return self
        if 2 * sum(mapping.canvas_for(size_wh) != mapping.canvas_wh for size_wh in sizes_wh) > len(sizes_wh):
            return self
        fixed = copy(self)
        fixed.mapping, fixed._instead = self.card.mapping, None
        return fixed

    def check_size(self, size_wh: Size) -> None:
        """Raise a `UserError` if an image of that size would make too many tiles or strips."""
        if tiling := self.tiling or self._strips(size_wh):
            tiling.views(size_wh)

    def detect(self, image: ImageLike | Frame, suppression: Suppression) -> Detections:
        """Return one image's objects, with the lowest latency."""
        if self.tiling is None:
            return self._detect_one(_as_frame(image), suppression, self.mapping)
        return self.tiling(_as_frame(image).full(), self._detect_tiles, suppression)

    def detect_all(
        self, images: Iterable[ImageLike | Frame], suppression: Suppression, read_ahead: bool = True
    ) -> Iterator[tuple[Frame, Detections]]:
        """Yield each frame with its objects, in order. Reading ahead gives each core a frame of its own."""
        if self.tiling is None and read_ahead:
            return self._stream(images, suppression)
        return ((frame, self.detect(frame, suppression)) for frame in map(_as_frame, images))

    def preprocess(self, frame: Frame, mapping: CanvasMapping | None = None) -> tuple[np.ndarray, Placement]:
        """Return the frame's canvas, and the placement that `postprocess` needs."""
        if self._instead:
            self._note_shrinking(self._instead, frame.size_wh)
        placement = (mapping or self.mapping).place(frame.size_wh)
        return placement.draw(frame.pixels), placement

    def postprocess(
        self, candidates: Candidates, placement: Placement, suppression: Suppression
    ) -> Detections:
        """Turn the backend's candidates on a canvas into detections in its image."""
        if np.isnan(candidates[1]).any():
            raise UserError(f"{self.card.name} gives scores that are NaN in {self.backend.name}.")
        return placement.restore(Detections(*suppression(*candidates), self.card.classes))

    def _note_shrinking(self, following: FollowingLetterbox, size_wh: Size) -> None:
        if note := shrinking_note(following, size_wh):
            with _NOTING:
                is_first, self._instead = self._instead is not None, None
            if is_first:
                self._notify(note)

    def _strips(self, size_wh: Size) -> Tiling | None:
        """Say how to cut another camera's image, which would be a thumbnail on a focus model's canvas."""
        if self.mapping.applies_to(size_wh):
            return None
        width, (tile_width, tile_height) = size_wh[0], self.mapping.for_tiles().tile_wh
        height = round(width * tile_height / tile_width)
        return Tiling((max(width, SMALLEST_TILE), max(height, SMALLEST_TILE)), overlap=0.5)

    def _detect_one(self, frame: Frame, suppression: Suppression, mapping: CanvasMapping) -> Detections:
        if not mapping.applies_to(frame.size_wh) and (strips := self._strips(frame.size_wh)):
            return strips(frame.full(), self._detect_strips, suppression)
        canvas, placement = self.preprocess(frame, mapping)
        return self.postprocess(self.backend.run(canvas, suppression), placement, suppression)

    def _detect_strips(self, strips: Iterable[np.ndarray], suppression: Suppression) -> Iterator[Detections]:
        return (self._detect_one(Frame.of(strip), suppression, self.mapping.for_tiles()) for strip in strips)

    def _detect_tiles(self, tiles: Iterable[np.ndarray], suppression: Suppression) -> Iterator[Detections]:
        return (found for _, found in self._stream(tiles, suppression))

    def _prepare(self, image: ImageLike | Frame) -> _Prepared:
        frame = _as_frame(image)
        return frame, self.preprocess(frame) if self.mapping.applies_to(frame.size_wh) else None

    def _detect_batch(
        self, batch: Sequence[_Prepared], suppression: Suppression
    ) -> list[tuple[Frame, Detections]]:
        canvases = [placed[0] for _, placed in batch if placed]
        candidates = iter(self.backend.run_many(canvases, suppression) if canvases else ())
        return [
            (frame, self.postprocess(next(candidates), placed[1], suppression))
            if placed
            else (frame, self._detect_one(frame, suppression, self.mapping))
            for frame, placed in batch
        ]

    def _pool(self) -> ThreadPoolExecutor:
        """Return this process's worker threads. They last, because runtimes keep plans for each thread."""
        return self._pools.setdefault(os.getpid(), ThreadPoolExecutor(self.backend.workers))

    def _stream(
        self, images: Iterable[ImageLike | Frame], suppression: Suppression
    ) -> Iterator[tuple[Frame, Detections]]:
        rest = iter(images)
        first = list(islice(rest, 2))
        if len(first) == 1:  # a single image is faster on all cores
            yield (frame := _as_frame(first[0])), self._detect_one(frame, suppression, self.mapping)
            return
        rest, workers, pool = chain(first, rest), self.backend.workers, self._pool()
        detect = partial(self._detect_batch, suppression=suppression)
        if self.backend.batch_size == 1:
            done = ordered_map(lambda image: detect([self._prepare(image)]), rest, workers, pool)
        else:  # the workers prepare single frames, so that only two whole batches are held
            prepared = ordered_map(self._prepare, rest, workers, pool)
            batches = iter(lambda: list(islice(prepared, self.backend.batch_size)), [])
            done = ordered_map(detect, batches, 1, pool)
        for results in done:
            yield from results


def shrinking_note(following: FollowingLetterbox, image_wh: Size) -> str | None:
    """Say what a fixed canvas costs an image of that size, unless it suits it."""
    own, better = following.canvas_wh, following.canvas_for(image_wh)
    if better == own:
        return None
    return (
        "The canvas is fixed at {}x{}, where a {}x{} image has {:.0%} of the scale of training, so small "
        "objects are missed. For such images, export with --size {}x{}."
    ).format(*own, *image_wh, following.scale_on(own, image_wh), *better)


def _as_frame(image: ImageLike | Frame) -> Frame:
    return image if isinstance(image, Frame) else Frame.of(image)
