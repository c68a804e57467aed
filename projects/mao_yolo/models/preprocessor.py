"""From a loader's uint8 batch to the network's input."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.utils.misc import samplelist_boxtype2tensor
from mmdet.structures import DetDataSample
from mmengine.model import BaseDataPreprocessor, stack_batch
from mmengine.structures import InstanceData
from mmyolo.registry import MODELS
from torch import Tensor

from mao_yolo.core.mapping import GREY, STRIDE


@MODELS.register_module()
class CanvasPreprocessor(BaseDataPreprocessor):
    """Normalises on the model's device, so that loaders move a quarter of the bytes.

    It takes MMDetection's batches of `inputs` and `data_samples`, and those of `canvas_collate`. The latter
    are `canvases`, (B, H, W, 3) uint8 BGR, and for training `objects`, (M, 5) rows of class and xyxy, with
    the `counts` of each image's rows, and likewise `ignored` boxes.
    `mean` and `std` are for RGB values from 0 to 255.
    """

    mean: Tensor
    std: Tensor

    def __init__(self, mean: Sequence[float] = (0, 0, 0), std: Sequence[float] = (255, 255, 255)) -> None:
        super().__init__(non_blocking=True)
        for name, values in (("mean", mean), ("std", std)):
            self.register_buffer(name, torch.tensor(values).float().view(3, 1, 1), persistent=False)

    def normalise(self, canvases: Tensor) -> Tensor:
        """Return (B, 3, H, W) float RGB, channels-last in memory."""
        inputs = canvases.flip(3).permute(0, 3, 1, 2).to(torch.float32, memory_format=torch.channels_last)
        return inputs.sub_(self.mean).div_(self.std)

    def forward(self, data: dict[str, Any], training: bool = False) -> dict[str, Any]:
        data = self.cast_data(data)
        canvases, samples = _from_canvases(data) if "canvases" in data else _from_stock(data)
        for sample in samples:
            sample.set_metainfo(dict.fromkeys(("pad_shape", "batch_input_shape"), tuple(canvases.shape[1:3])))
        return {"inputs": self.normalise(canvases), "data_samples": samples}


def _from_canvases(data: dict[str, Any]) -> tuple[Tensor, list[DetDataSample]]:
    canvases = data["canvases"]
    samples = [DetDataSample(metainfo={"img_shape": tuple(canvases.shape[1:3])}) for _ in canvases]
    if "objects" in data:
        for sample, rows in zip(samples, data["objects"].split(data["counts"]), strict=True):
            sample.gt_instances = InstanceData(bboxes=rows[:, 1:], labels=rows[:, 0].long())
    if "ignored" in data:
        for sample, boxes in zip(samples, data["ignored"].split(data["ignored_counts"]), strict=True):
            sample.ignored_instances = InstanceData(bboxes=boxes)
    return canvases, samples


def _from_stock(data: dict[str, Any]) -> tuple[Tensor, list[DetDataSample]]:
    """Images that are not on a canvas yet are padded at the right and the bottom, as MMDetection does."""
    samples = data.get("data_samples") or [DetDataSample() for _ in data["inputs"]]
    samplelist_boxtype2tensor(samples)
    step = 1 if "placement" in samples[0] else STRIDE
    return stack_batch(list(data["inputs"]), step, GREY).permute(0, 2, 3, 1), samples
