"""The predictor that every workflow uses."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from mao_yolo.core.arguments import as_count, as_number, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike
from mao_yolo.core.mapping import CanvasMapping, FollowingLetterbox, Letterbox, Placement
from mao_yolo.core.notes import Notify
from mao_yolo.core.suppression import NO_CAP, Candidates, Suppression
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.backends.any_canvas import AnyCanvasBackend
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import import_custom_parts
from mao_yolo.runtime.forking import limit_forked_torch
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.opening import open_backend, open_stock
from mao_yolo.runtime.sources import FoundSources, FrameReader, Streamable, is_camera, stream_inputs
from mao_yolo.runtime.tiling import SMALLEST_TILE, Tiling

if TYPE_CHECKING:
    from mmengine import Config

_Prepared = tuple[Frame, tuple[np.ndarray, Placement] | None]
"""A frame with its canvas and placement, which one that is cut into strips lacks."""
_NOTING = Lock()


class Detector:
    """Finds objects with a checkpoint or an exported model. Several threads may call one detector.

    Args:
        model: the path of a checkpoint or an export, or a `Backend` that is open already. An open one keeps
            its own settings, so `device`, `backend`, `size`, `threads`, `half` and `tune` do not apply.
        device: `cpu`, `cuda` or `cuda:N`. By default a checkpoint runs on a GPU if there is one.
        backend: `openvino`, `onnxruntime`, `torch` or one that you registered. By default a checkpoint on a
            CPU takes the first of these that is installed, and an export its own runtime.
        config: the model's config, if it has parts of your own or is a stock MMYOLO or MMDetection model.
        score: the lowest score to report.
        iou: the IoU threshold of non-maximum suppression. The default is the model's own.
        max_boxes: the most boxes to report in an image. By default there is no limit.
        size: (width, height) of a fixed canvas, for a checkpoint. A number is a square. The default is the
            trained one, or for an image of quite another shape one that keeps the scale of training.
        tile: detect in tiles of this size in the image's pixels. True chooses tiles that fill the canvas.
        overlap: the least share of a tile that its neighbour covers too.
        threads: how many CPU threads to use. The default is all cores.
        half: whether to compute in 16 bits, where the hardware can. By default only a GPU does.
        tune: whether OpenVINO may spend about a second more on the first frame, to run the others faster.
        notify: gets each warning, such as that a file was skipped. By default they are logged.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | Backend,
        device: str | None = None,
        *,
        backend: str | None = None,
        config: "str | os.PathLike[str] | Config | None" = None,
        score: float = 0.25,
        iou: float | None = None,
        max_boxes: int | None = None,
        size: Size | int | None = None,
        tile: Size | int | bool = False,
        overlap: float = Tiling.overlap,
        threads: int | None = None,
        half: bool | None = None,
        tune: bool = True,
        notify: Notify | None = None,
    ) -> None:
        cap = NO_CAP if max_boxes is None else as_count("max_boxes", max_boxes)
        thresholds = {"score_thr": as_number("score", score), "max_per_img": cap, "nms_pre": NO_CAP}
        if iou is not None:
            thresholds["iou_thr"] = as_number("iou", iou)
        tile_wh = None if tile is None or isinstance(tile, bool) else as_size("tile", tile)
        overlap = as_number("overlap", overlap, Tiling.MOST_OVERLAP)
        options = BackendOptions(
            device=None if device is None else str(device),
            size_wh=None if size is None else as_size("size", size),
            threads=None if threads is None else as_count("threads", threads),
            half=half,
            tune=tune,
        )
        limit_forked_torch()
        self._notify = notify or logging.getLogger(__name__).warning
        stock = None if config is None else import_custom_parts(config)
        if stock and isinstance(model, str | os.PathLike):
            model = open_stock(Path(model), stock, backend, options)
        elif isinstance(model, str | os.PathLike):
            model = open_backend(Path(model), backend, options, self._notify)
        elif not isinstance(model, Backend):
            raise UserError(f"A model is the path of a checkpoint or an export, not {type(model).__name__}.")
        self.backend, self.card = model, model.card
        self.suppression = replace(self.card.suppression, multi_label=False, **thresholds)  # type: ignore[arg-type]
        """The settings for prediction, where a box has one class. `card.suppression` is for scoring."""
        self.mapping = self.card.mapping.for_tiles() if tile_wh or tile else self.card.mapping
        self.tiling = Tiling(tile_wh or self.mapping.tile_wh, overlap) if tile_wh or tile else None
        self._pools: dict[int, ThreadPoolExecutor] = {}
        self._instead: FollowingLetterbox | None = None
        """What a checkpoint would do in place of a fixed canvas, until the user has been told so."""
        if type(self.mapping) is Letterbox and self.tiling is None and size is None:
            following = FollowingLetterbox.of(self.mapping.canvas_wh, self.card.data.aspect)
            if isinstance(self.backend, AnyCanvasBackend):
                self.mapping = following
            else:
                self._instead = following

    def for_images(self, sizes_wh: Sequence[Size]) -> "Detector":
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

    def __call__(self, image: ImageLike | Frame, suppression: Suppression | None = None) -> Detections:
        """Return one image's objects by falling score, with the lowest latency.

        The image is a path, a uint8 BGR array, a PIL image, or the bytes of an image file.
        """
        frame, suppression = _as_frame(image), suppression or self.suppression
        if self.tiling is None:
            return self._detect_one(frame, suppression, self.mapping)
        return self.tiling(frame.full(), self._detect_tiles, suppression)

    def stream(
        self, source: Streamable, suppression: Suppression | None = None
    ) -> Iterator[tuple[Frame, Detections]]:
        """Yield each frame with its objects, in order, with the highest throughput and in constant memory.

        The source is a video, a folder, a pattern, a camera's number, or any iterable of images and videos.
        Arrays are copied as they are read ahead, so the caller may reuse a buffer. A camera is not read
        ahead. A damaged video, or a damaged file in a folder or pattern, is skipped with a warning.
        """
        images = stream_inputs(source, self._reader)
        if self.tiling is None and not is_camera(source):
            return self._stream(images, suppression or self.suppression)
        return ((frame, self(frame, suppression)) for frame in map(_as_frame, images))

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

    def _reader(self, found: FoundSources) -> FrameReader:
        return FrameReader(found, Frame.of, self.backend.workers, self._notify, self.check_size)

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
