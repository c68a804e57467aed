"""The one predictor."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import CanvasMapping, Placement
from mao_yolo.core.suppression import Suppression
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.backends import open_backend
from mao_yolo.runtime.backends.base import Candidates
from mao_yolo.runtime.frames import Frame, Image
from mao_yolo.runtime.tiling import SMALLEST_TILE, Tiling


class Detector:
    """Finds objects with a checkpoint or an exported model. Several threads may call one detector.

    Args:
        device: `cpu`, `cuda` or `cuda:N`. By default a checkpoint runs on a GPU if there is one.
        backend: `openvino`, `onnxruntime` or `torch`. By default a checkpoint on a CPU takes the first
            of these that is installed, and an export its own runtime.
        score: the least score to report.
        iou: the overlap at which the weaker of two boxes of a class goes; by default the model's own.
        size: a canvas other than the one of training, for a checkpoint.
        tile: detect in tiles of this size (for True, what fills the canvas) that `overlap` by this share.
        threads: by default all cores.
        half: whether to compute in 16 bits, where the hardware does. By default only a GPU does.
        tune: whether OpenVINO may spend about a second more on the first frame, to run the others faster.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        device: str | None = None,
        *,
        backend: str | None = None,
        score: float = 0.25,
        iou: float | None = None,
        size: Size | None = None,
        tile: Size | bool = False,
        overlap: float = Tiling.overlap,
        threads: int | None = None,
        half: bool | None = None,
        tune: bool = True,
    ) -> None:
        for name, value in (("score", score), ("iou", iou or 0)):
            if not 0 <= value <= 1:
                raise UserError(f"{name} must be from 0 to 1, not {value}.")
        self.backend = open_backend(
            Path(path), device, backend, size and (size[0], size[1]), threads, half, tune
        )
        self.card = self.backend.card
        own = self.card.suppression
        self.suppression = replace(
            own, score_thr=score, iou_thr=own.iou_thr if iou is None else iou, multi_label=False
        )
        """For prediction, where a box has one class. `card.suppression` is for scoring."""
        self.mapping = self.card.mapping.for_tiles() if tile else self.card.mapping
        self.tiling = Tiling(self.mapping.tile_wh if tile is True else tile, overlap) if tile else None

    def __call__(self, image: Image | Frame, suppression: Suppression | None = None) -> Detections:
        """One image's objects by falling score, with the least delay."""
        frame, suppression = _frame(image), suppression or self.suppression
        if self.tiling is None:
            return self._detect_one(frame, suppression)
        return self.tiling(
            frame.full(), lambda tiles: (found for _, found in self._stream(tiles, suppression))
        )

    def stream(
        self, images: Iterable[Image | Frame], suppression: Suppression | None = None
    ) -> Iterator[tuple[Frame, Detections]]:
        """Each image with its objects, in order, at the most images a second and in constant memory."""
        if self.tiling is None:
            return self._stream(images, suppression or self.suppression)
        return ((frame, self(frame, suppression)) for frame in map(_frame, images))

    def preprocess(self, frame: Frame, mapping: CanvasMapping | None = None) -> tuple[np.ndarray, Placement]:
        """Return the frame's canvas, and the placement that `postprocess` needs."""
        placement = (mapping or self.mapping).place(frame.size_wh)
        return placement.draw(frame.pixels), placement

    def postprocess(
        self, candidates: Candidates, placement: Placement, suppression: Suppression
    ) -> Detections:
        """Turn the backend's candidates on a canvas into detections in its image."""
        return placement.restore(Detections(*suppression(*candidates), self.card.classes))

    def _detect_one(
        self, frame: Frame, suppression: Suppression, mapping: CanvasMapping | None = None
    ) -> Detections:
        if not (mapping or self.mapping).applies_to(frame.size_wh):
            return self._in_strips(frame, suppression)
        canvas, placement = self.preprocess(frame, mapping)
        return self.postprocess(self.backend.run(canvas, suppression), placement, suppression)

    def _in_strips(self, frame: Frame, suppression: Suppression) -> Detections:
        """Another camera's image would be a thumbnail on a focus model's low canvas, so it is cut to fit."""
        mapping, width = self.mapping.for_tiles(), frame.size_wh[0]
        height = round(width * mapping.tile_wh[1] / mapping.tile_wh[0])
        strips = Tiling((max(width, SMALLEST_TILE), max(height, SMALLEST_TILE)), overlap=0.5)
        return strips(
            frame.full(), lambda pieces: (self._detect_one(_frame(p), suppression, mapping) for p in pieces)
        )

    def _stream(
        self, images: Iterable[Image | Frame], suppression: Suppression
    ) -> Iterator[tuple[Frame, Detections]]:
        def detect(batch: Sequence[Image | Frame]) -> list[tuple[Frame, Detections]]:
            frames = [_frame(image) for image in batch]
            if not all(self.mapping.applies_to(frame.size_wh) for frame in frames):
                return [(frame, self._detect_one(frame, suppression)) for frame in frames]
            canvases, placements = zip(*map(self.preprocess, frames), strict=True)
            results = zip(frames, self.backend.run_many(canvases, suppression), placements, strict=True)
            return [(frame, self.postprocess(found, place, suppression)) for frame, found, place in results]

        rest = iter(images)
        first = list(islice(rest, 2))
        if len(first) == 1:
            yield (frame := _frame(first[0])), self._detect_one(frame, suppression)
            return
        rest = chain(first, rest)
        batches = iter(lambda: list(islice(rest, self.backend.batch)), [])
        for done in ordered_map(detect, batches, self.backend.lanes):
            yield from done


def _frame(image: Image | Frame) -> Frame:
    return image if isinstance(image, Frame) else Frame.of(image)
