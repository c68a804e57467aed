"""A labelled folder in any supported format, as an MMDetection data set."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import torch
from mmengine.registry import DATASETS
from mmyolo.datasets.yolov5_coco import BatchShapePolicyDataset

from mao_yolo.core.annotations import LEFT_OUT, Annotation
from mao_yolo.core.errors import UserError
from mao_yolo.data.transforms.cache import ImageCache, original_size
from mao_yolo.engine.config import canvas_mapping
from mao_yolo.engine.hardware import cores
from mao_yolo.engine.labels import DataOptions
from mao_yolo.engine.loaders import Draw


def _data_info(position: int, annotation: Annotation) -> dict[str, Any]:
    objects = zip(annotation.boxes.tolist(), annotation.labels.tolist(), annotation.ignored, strict=True)
    instances = [
        {"bbox": box, "bbox_label": label, "ignore_flag": int(ignored)}
        for box, label, ignored in objects
        if label != LEFT_OUT
    ]
    width, height = original_size(annotation)
    image = {"img_id": position, "img_path": str(annotation.image), "width": width, "height": height}
    return image | {"instances": instances}


@DATASETS.register_module()
class LabelledDataset(BatchShapePolicyDataset):
    """One split of a folder, for any stock pipeline. An image's `img_id` is its position in `split`.

    Args:
        data: the keys of a config's `data`.
        split: `train`, `val`, `test`, or the name of another split.
        options: those of MMYOLO's data sets, such as `pipeline`, `test_mode` and `indices`.
    """

    def __init__(self, data: Mapping[str, Any], split: str = "train", **options: Any) -> None:
        for key in filter(options.get, ("data_root", "ann_file", "data_prefix", "metainfo")):
            raise UserError(
                f"Our data sets take no `{key}`. Set data.root, and data.class_map for the classes."
            )
        self.data, self._split_name = DataOptions.of(data), split
        super().__init__(**options)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """MMDetection's `CachedMosaic` keeps deep copies of its samples, each of which names the data set."""
        return self

    def load_data_list(self) -> list[dict[str, Any]]:
        dataset = self.data.open()
        self.split, self.source = self.data.split(dataset, self._split_name), self.data.source(dataset)
        self._metainfo["classes"] = self.split.classes
        return [_data_info(*each) for each in enumerate(self.split.annotations)]

    @property
    def metainfo(self) -> dict[str, Any]:
        """The classes, and in test mode the labels and protocol that `ProtocolMetric` scores against."""
        metainfo = {"palette": "random"} | super().metainfo
        if self.test_mode and self._fully_initialized:
            metainfo |= {"split": self.split, "protocol": self.source.protocol}
        return metainfo


@DATASETS.register_module()
class CanvasDataset(LabelledDataset):
    """Holds the images in memory, shrunk for the canvas, for `FusedAugmentation` and `LoadCanvas`.

    With `EpochSampler`, a sample depends on the seed, the epoch and the image alone. So a run is the same
    with any number of workers and after being resumed, and any two models get the same batches.

    Args:
        size: the canvas's width and height.
        focus: the warp that `resolve` has fitted, if any.
        cache_gb: this split's part of `data.cache_gb`; by default all of it.
        check_images: whether to decode even the images that do not fit, to name damaged ones at the start.
    """

    def __init__(
        self,
        data: Mapping[str, Any],
        size: Sequence[int],
        focus: Mapping[str, Any] | None = None,
        cache_gb: float | None = None,
        check_images: bool = True,
        **options: Any,
    ) -> None:
        self.mapping, self._cache_gb, self._check_images = canvas_mapping(size, focus), cache_gb, check_images
        super().__init__(data, **options)

    def full_init(self) -> None:
        if self._fully_initialized:
            return
        super().full_init()
        self.positions = np.array([self.get_data_info(index)["img_id"] for index in range(len(self))])
        """Where each image lies in `split`, of which `indices` may have kept only a part."""
        self.images = ImageCache(
            self.split, self.mapping, self.data.ignored == "skip", by_pixels=self.test_mode
        )
        limit = (self.data.cache_gb if self._cache_gb is None else self._cache_gb) * 2**30
        self.spare_bytes = limit - self.images.fill(limit, cores(), checked=not self._check_images)
        for transform in self.pipeline.transforms:  # before workers are forked, so that they share the result
            if hasattr(transform, "prepare"):
                transform.prepare(self)

    def prepare_data(self, idx: int) -> Any:
        results = self.get_data_info(idx) | {"dataset": self}
        if self.test_mode:
            return self.pipeline(results)
        draw = idx if isinstance(idx, Draw) else Draw.unseeded(idx)
        seed = np.random.SeedSequence([draw.seed, draw.epoch, results["img_id"]])
        results |= {"rng": np.random.default_rng(seed), "progress": draw.progress}
        # Stock transforms draw from the global streams. torch's is the model's too, so it is put back.
        random.seed(global_seed := int(seed.spawn(1)[0].generate_state(1)[0]))
        np.random.seed(global_seed)  # noqa: NPY002
        with torch.random.fork_rng([]):
            torch.default_generator.manual_seed(global_seed)
            return self.pipeline(results)
