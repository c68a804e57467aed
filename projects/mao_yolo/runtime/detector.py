"""The predictor that every workflow uses."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.core.arguments import as_count, as_number, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.class_choice import ClassSpecs, choosing, parse_classes
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike
from mao_yolo.core.notes import Notify
from mao_yolo.core.suppression import NO_CAP, Suppression
from mao_yolo.core.video.names import refuse_address
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import import_custom_parts
from mao_yolo.runtime.forking import limit_forked_torch
from mao_yolo.runtime.frames import Frame, as_frame
from mao_yolo.runtime.opening import open_backend, open_stock
from mao_yolo.runtime.pipeline import Pipeline
from mao_yolo.runtime.region import Region
from mao_yolo.runtime.sources import FoundSources, FrameReader, Streamable, may_be_live, stream_inputs
from mao_yolo.runtime.tiling import Tiling
from mao_yolo.runtime.tracking.tracker import starting_score, track_videos, weak_score

if TYPE_CHECKING:
    from mmengine import Config


class Detector(Pipeline):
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
        classes: the classes to report, such as `["person", "Vehicle=car,truck,bus"]`. The default is all.
        region: a rectangle X1, Y1, X2, Y2 or a polygon's corners, in pixels. Only objects whose centres lie
            in it are reported, and the model spends its time there.
        size: (width, height) of a fixed canvas, for a checkpoint. A number is a square. The default is the
            trained one, or for an image of quite another shape one that keeps the scale of training.
        tile: detect in tiles of this size in the image's pixels. True chooses tiles that fill the canvas.
        overlap: the least share of a tile that its neighbour covers too.
        threads: how many CPU threads to use. The default is all cores.
        half: whether to compute in 16 bits, where the hardware has them. That is the default.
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
        classes: ClassSpecs | None = None,
        region: Sequence[Any] | None = None,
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
        refuse_address(model, "The model is an address. Give a stream's address to `stream`.")
        self.region = None if region is None else Region.of(region)
        limit_forked_torch()
        self._notify = notify or logging.getLogger(__name__).warning
        stock = None if config is None else import_custom_parts(config)
        if stock and isinstance(model, str | os.PathLike):
            model = open_stock(Path(model), stock, backend, options)
        elif isinstance(model, str | os.PathLike):
            model = open_backend(Path(model), backend, options, self._notify)
        elif not isinstance(model, Backend):
            raise UserError(f"A model is the path of a checkpoint or an export, not {type(model).__name__}.")
        super().__init__(
            model,
            self._notify,
            tile_wh or bool(tile),
            overlap,
            follow=size is None,
            window=self.region.window if self.region else None,
        )
        self._choice = None if classes is None else parse_classes(classes, self.card.classes)
        self.classes = tuple(self._choice or self.card.classes)
        """The names of the classes that are reported."""
        self.suppression = replace(self.card.suppression, multi_label=False, **thresholds)  # type: ignore[arg-type]
        """The settings for prediction, where a box has one class. `card.suppression` is for scoring."""

    def __call__(self, image: ImageLike | Frame, suppression: Suppression | None = None) -> Detections:
        """Return one image's objects by falling score, with the lowest latency.

        The image is a path, a uint8 BGR array, a PIL image, or the bytes of an image file.
        """
        suppression = suppression or self.suppression
        if self.region:
            image = as_frame(image)
            self.region.check_size(image.size_wh)
        return self._select(self.detect(image, self._before_selection(suppression)), suppression)

    def stream(
        self,
        source: Streamable,
        suppression: Suppression | None = None,
        *,
        stride: int = 1,
        track: bool = False,
    ) -> Iterator[tuple[Frame, Detections]]:
        """Yield each frame with its objects, in order, with the highest throughput and in constant memory.

        The source is a video, a folder, a pattern, a stream's address, a camera's number, or any iterable of
        images and videos. Arrays are copied as they are read ahead, so the caller may reuse a buffer. A live
        source drops frames rather than fall behind, and is connected again whenever it is cut. What cannot
        be read of a video, or of a folder or pattern, is skipped with a warning.

        Args:
            stride: take every Nth frame of a video.
            track: report only the boxes in confirmed tracks, each with its identity in `track_ids`.
        """
        reader = partial(self._reader, stride=as_count("stride", stride))
        images = stream_inputs(source, reader)
        return self.detect_frames(images, suppression, stride, track, read_ahead=not may_be_live(source))

    def detect_frames(
        self,
        images: Iterable[ImageLike | Frame],
        suppression: Suppression | None = None,
        stride: int = 1,
        track: bool = False,
        read_ahead: bool = True,
    ) -> Iterator[tuple[Frame, Detections]]:
        """Do what `stream` does, on the frames of a reader that has that `stride`."""
        asked = suppression or self.suppression
        used = replace(asked, score_thr=weak_score(asked.score_thr)) if track else asked
        found = self.detect_all(images, self._before_selection(used), read_ahead)
        pairs = ((frame, self._select(each, asked, frame.size_wh)) for frame, each in found)
        return track_videos(pairs, stride, starting_score(asked.score_thr)) if track else pairs

    def check_size(self, size_wh: Size) -> None:
        """Raise a `UserError` if an image of that size misses the region, or makes too many tiles."""
        if self.region:
            self.region.check_size(size_wh)
        super().check_size(size_wh)

    def _before_selection(self, suppression: Suppression) -> Suppression:
        """Choose the classes. Boxes that will be left out must not use up `max_boxes`."""
        if self._choice:
            suppression = choosing(suppression, self._choice, self.card.classes, not suppression.multi_label)
        return replace(suppression, max_per_img=NO_CAP) if self.region or self._choice else suppression

    def _select(self, found: Detections, suppression: Suppression, size_wh: Size | None = None) -> Detections:
        if self._choice:
            found = replace(found, classes=self.classes)
        if self.region:
            if size_wh:
                self.region.check_size(size_wh)
            found = found[self.region.holds(found.boxes)]
        return found[: suppression.max_per_img]

    def _reader(self, found: FoundSources, stride: int) -> FrameReader:
        workers, threads = self.backend.workers, self.backend.threads or 0
        return FrameReader(found, Frame.of, workers, self._notify, self.check_size, stride, threads=threads)
