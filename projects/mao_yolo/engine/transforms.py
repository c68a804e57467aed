"""The steps of our pipelines. They read and write MMDetection's keys, so stock transforms fit among them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from mmcv.transforms import BaseTransform
from mmdet.structures.bbox import HorizontalBoxes
from mmengine.dataset import Compose
from mmengine.registry import TRANSFORMS

from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Focus, Letterbox, Placement
from mao_yolo.core.resampling import size_of
from mao_yolo.data.transforms.augment import Augmentation
from mao_yolo.data.transforms.cache import ImageCache
from mao_yolo.data.transforms.copy_paste import CopyPaste
from mao_yolo.data.transforms.misaim import Misaim
from mao_yolo.data.transforms.tiles import IGNORE, Tile, crop
from mao_yolo.engine.config import canvas_mapping, config_errors
from mao_yolo.engine.datasets import CanvasDataset
from mao_yolo.engine.hardware import cores

Results = dict[str, Any]


def _with_image(results: Results, image: np.ndarray) -> Results:
    return results | {"img": image, "img_shape": image.shape[:2]}


def _placed(results: Results, canvas: np.ndarray, placement: Placement) -> Results:
    return _with_image(results, canvas) | {"placement": placement, "ori_shape": placement.image_wh[::-1]}


@TRANSFORMS.register_module()
class ToCanvas(BaseTransform):
    """Puts a loaded image on the canvas, and records its `placement`, by which the model restores its boxes.

    Args:
        size: the canvas's width and height.
        focus: the warp that `resolve` has fitted, if any.
    """

    def __init__(self, size: Sequence[int], focus: Mapping[str, Any] | None = None) -> None:
        self.mapping = canvas_mapping(size, focus)

    def transform(self, results: Results) -> Results:
        placement = self.mapping.place_pixels(results["img"], size_of(results["img"]))
        return _placed(results, placement.draw(results["img"]), placement)


@TRANSFORMS.register_module()
class LoadCanvas(BaseTransform):
    """Gives what `LoadImageFromFile` and `ToCanvas` would, from the cache of a `CanvasDataset`."""

    def transform(self, results: Results) -> Results:
        dataset: CanvasDataset = results["dataset"]
        shrunk, placement = dataset.images.placed(results["img_id"])
        return _placed(results, placement.pad(shrunk), placement)


@TRANSFORMS.register_module()
class FusedAugmentation(BaseTransform):
    """Makes a training sample from a `CanvasDataset`'s cache, with mosaic and geometry in one resampling.

    It sets `img`, `gt_bboxes`, `gt_bboxes_labels` and `gt_ignore_flags`, and then runs `augment.transforms`.

    Args:
        augment: a config's `augment`, which `resolve` copies here.
    """

    def __init__(self, augment: Mapping[str, Any]) -> None:
        numbers = dict(augment)
        with config_errors("augment"):
            self.transforms = Compose(numbers.pop("transforms", None))
            self.augment = Augmentation(**numbers)
        self._dataset: CanvasDataset | None = None

    def prepare(self, dataset: CanvasDataset) -> None:
        """Index the objects for copy-paste, and cache the unwarped images, where those are used."""
        self._dataset, self._copy_paste, self._misaim, self._unwarped = dataset, None, None, None
        if self.augment.grafts:
            self._copy_paste = CopyPaste(dataset.split, dataset.images)
        if self.augment.misaim and isinstance(dataset.mapping, Focus):
            self._misaim = Misaim(dataset.mapping, self.augment.misaim)
        if self.augment.unbent and isinstance(dataset.mapping, Focus):
            self._unwarped = ImageCache(
                dataset.split, dataset.mapping.unwarped(), dataset.data.ignored == "skip"
            )
            self._unwarped.fill(dataset.spare_bytes, cores(), checked=True)

    def _tile(self, dataset: CanvasDataset, position: int, rng: np.random.Generator) -> Tile:
        if self._unwarped and rng.random() < self.augment.unbent:
            tile, height = self._unwarped.tile(position), dataset.mapping.canvas_wh[1]
            top = int(rng.integers(max(tile.size_wh[1] - height, 0) + 1))
            return crop(tile, tile.size_wh, (0, top, tile.size_wh[0], top + height))
        tile = dataset.images.tile(position)
        if self._copy_paste:
            tile = self._copy_paste(tile, self.augment.grafts, rng)
        return self._misaim(tile, rng) if self._misaim else tile

    def transform(self, results: Results) -> Results | None:
        dataset, rng = results.get("dataset"), results.get("rng")
        if not isinstance(dataset, CanvasDataset) or rng is None:
            raise UserError("FusedAugmentation is a step of a CanvasDataset's training pipeline.")
        if dataset is not self._dataset:  # a hook has switched pipelines
            self.prepare(dataset)
        chosen = [results["img_id"], *dataset.positions[rng.integers(len(dataset), size=3)].tolist()]
        canvas, objects = self.augment(
            lambda i: self._tile(dataset, chosen[i], rng), dataset.mapping.canvas_wh, results["progress"], rng
        )
        boxes = {
            "gt_bboxes": HorizontalBoxes(objects[:, 1:]),
            "gt_bboxes_labels": objects[:, 0].astype(np.int64),
            "gt_ignore_flags": objects[:, 0] == IGNORE,
        }
        return self.transforms(_with_image(results, canvas) | boxes)


@TRANSFORMS.register_module()
class PackCanvas(BaseTransform):
    """Ends a training pipeline with a uint8 `canvas`, its `objects` as rows of class and xyxy, and `ignored`.

    An image that a transform has left at another size is letterboxed onto the canvas again.
    """

    def transform(self, results: Results) -> Results:
        canvas, boxes = results["img"], results["gt_bboxes"]
        xyxy = boxes.numpy() if isinstance(boxes, HorizontalBoxes) else np.asarray(boxes)
        if canvas.dtype != np.uint8:  # some stock transforms compute in floats
            canvas = canvas.round().clip(0, 255).astype(np.uint8)
        if size_of(canvas) != (canvas_wh := results["dataset"].mapping.canvas_wh):
            placement = Letterbox(canvas_wh).place(size_of(canvas))
            canvas, xyxy = placement.draw(canvas), placement.to_canvas(xyxy)
        objects = np.column_stack([results["gt_bboxes_labels"], xyxy]).astype(np.float32)
        ignored = np.asarray(results["gt_ignore_flags"], bool)
        return {"canvas": canvas, "objects": objects[~ignored], "ignored": objects[ignored, 1:]}
