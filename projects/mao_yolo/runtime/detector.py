"""The predictor that every workflow uses."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from mao_yolo.core.arguments import as_count, as_number, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike
from mao_yolo.core.mapping import CanvasMapping, Placement
from mao_yolo.core.notes import Notify
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import import_custom_parts
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.opening import open_backend
from mao_yolo.runtime.sources import Streamable, is_camera, stream_inputs
from mao_yolo.runtime.tiling import SMALLEST_TILE, Tiling


class Detector:
    """Finds objects with a checkpoint or an exported model. Several threads may call one detector.

    Args:
        model: the path of a checkpoint or an export, or a `Backend` that is open already. An open one keeps
            its own settings, so `device`, `backend`, `size`, `threads`, `half` and `tune` do not apply.
        device: `cpu`, `cuda` or `cuda:N`. By default a checkpoint runs on a GPU if there is one.
        backend: `openvino`, `onnxruntime`, `torch` or one that you registered. By default a checkpoint on a
            CPU takes the first of these that is installed, and an export its own runtime.
        config: the model's config, if it has parts of your own. It is loaded only for its imports.
        score: the lowest score to report.
        iou: the IoU threshold of non-maximum suppression. The default is the model's own.
        size: (width, height) of a canvas other than the trained one, for a checkpoint. A number is a square.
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
        config: str | os.PathLike[str] | None = None,
        score: float = 0.25,
        iou: float | None = None,
        size: Size | int | None = None,
        tile: Size | int | bool = False,
        overlap: float = Tiling.overlap,
        threads: int | None = None,
        half: bool | None = None,
        tune: bool = True,
        notify: Notify | None = None,
    ) -> None:
        thresholds = {"score_thr": as_number("score", score)}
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
        self._notify = notify or logging.getLogger(__name__).warning
        if config is not None:
            import_custom_parts(config)
        if isinstance(model, str | os.PathLike):
            model = open_backend(Path(model), backend, options, self._notify)
        elif not isinstance(model, Backend):
            raise UserError(f"A model is the path of a checkpoint or an export, not {type(model).__name__}.")
        self.backend, self.card = model, model.card
        self.suppression = replace(self.card.suppression, multi_label=False, **thresholds)  # type: ignore[arg-type]
        """The settings for prediction, where a box has one class. `card.suppression` is for scoring."""
        self.mapping = self.card.mapping.for_tiles() if tile_wh or tile else self.card.mapping
        self.tiling = Tiling(tile_wh or self.mapping.tile_wh, overlap) if tile_wh or tile else None

    def __call__(self, image: ImageLike | Frame, suppression: Suppression | None = None) -> Detections:
        """Return one image's objects by falling score, with the lowest latency.

        The image is a path, a uint8 BGR array, a PIL image, or the bytes of an image file.
        """
        frame, suppression = _as_frame(image), suppression or self.suppression
        if self.tiling is None:
            return self._detect_one(frame, suppression, self.mapping)
        return self.tiling(
            frame.full(), lambda tiles: (found for _, found in self._stream(tiles, suppression))
        )

    def stream(
        self, source: Streamable, suppression: Suppression | None = None
    ) -> Iterator[tuple[Frame, Detections]]:
        """Yield each frame with its objects, in order, with the highest throughput and in constant memory.

        The source is a video, a folder, a pattern, a camera's number, or any iterable of images and videos.
        Arrays are copied as they are read ahead, so the caller may reuse a buffer. A camera is not read
        ahead. A damaged video, or a damaged file in a folder or pattern, is skipped with a warning.
        """
        images = stream_inputs(source, self.backend.workers, self._notify)
        if self.tiling is None and not is_camera(source):
            return self._stream(images, suppression or self.suppression)
        return ((frame, self(frame, suppression)) for frame in map(_as_frame, images))

    def preprocess(self, frame: Frame, mapping: CanvasMapping | None = None) -> tuple[np.ndarray, Placement]:
        """Return the frame's canvas, and the placement that `postprocess` needs."""
        placement = (mapping or self.mapping).place(frame.size_wh)
        return placement.draw(frame.pixels), placement

    def postprocess(
        self, candidates: Candidates, placement: Placement, suppression: Suppression
    ) -> Detections:
        """Turn the backend's candidates on a canvas into detections in its image."""
        return placement.restore(Detections(*suppression(*candidates), self.card.classes))

    def _detect_one(self, frame: Frame, suppression: Suppression, mapping: CanvasMapping) -> Detections:
        if not mapping.applies_to(frame.size_wh):
            return self._detect_in_strips(frame, suppression)
        canvas, placement = self.preprocess(frame, mapping)
        return self.postprocess(self.backend.run(canvas, suppression), placement, suppression)

    def _detect_in_strips(self, frame: Frame, suppression: Suppression) -> Detections:
        """Cut another camera's image to fit, since it would be a thumbnail on a focus model's low canvas."""
        mapping, width = self.mapping.for_tiles(), frame.size_wh[0]
        height = round(width * mapping.tile_wh[1] / mapping.tile_wh[0])
        strips = Tiling((max(width, SMALLEST_TILE), max(height, SMALLEST_TILE)), overlap=0.5)
        return strips(
            frame.full(), lambda pieces: (self._detect_one(Frame.of(p), suppression, mapping) for p in pieces)
        )

    def _detect_batch(
        self, images: Sequence[ImageLike | Frame], suppression: Suppression
    ) -> list[tuple[Frame, Detections]]:
        frames = [_as_frame(image) for image in images]
        if not all(self.mapping.applies_to(frame.size_wh) for frame in frames):
            return [(frame, self._detect_one(frame, suppression, self.mapping)) for frame in frames]
        canvases, placements = zip(*map(self.preprocess, frames), strict=True)
        results = zip(frames, self.backend.run_many(canvases, suppression), placements, strict=True)
        return [(frame, self.postprocess(found, place, suppression)) for frame, found, place in results]

    def _stream(
        self, images: Iterable[ImageLike | Frame], suppression: Suppression
    ) -> Iterator[tuple[Frame, Detections]]:
        rest = iter(images)
        first = list(islice(rest, 2))
        if len(first) == 1:  # a single image is faster on all cores
            yield (frame := _as_frame(first[0])), self._detect_one(frame, suppression, self.mapping)
            return
        rest = chain(first, rest)
        batches = iter(lambda: list(islice(rest, self.backend.batch_size)), [])
        for done in ordered_map(lambda b: self._detect_batch(b, suppression), batches, self.backend.workers):
            yield from done


def _as_frame(image: ImageLike | Frame) -> Frame:
    return image if isinstance(image, Frame) else Frame.of(image)
