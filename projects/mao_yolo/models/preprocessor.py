"""From a loader's uint8 batch to the network's input."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.structures import DetDataSample
from mmengine.model import BaseDataPreprocessor
from mmengine.structures import InstanceData
from mmyolo.registry import MODELS
from torch import Tensor


@MODELS.register_module()
class CanvasPreprocessor(BaseDataPreprocessor):
    """Normalises on the model's device, so that loaders move a quarter of the bytes.

    A batch is `canvases`, (B, H, W, 3) uint8 BGR, and for training `objects`, (M, 5) rows of class and
    xyxy, with the `counts` of each image's rows. `mean` and `std` are for RGB values from 0 to 255.
    """

    mean: Tensor
    std: Tensor

    def __init__(self, mean: Sequence[float] = (0, 0, 0), std: Sequence[float] = (255, 255, 255)) -> None:
        super().__init__(non_blocking=True)
        for name, values in (("mean", mean), ("std", std)):
            self.register_buffer(name, torch.tensor(values).float().view(3, 1, 1), persistent=False)

    def normalise(self, canvases: Tensor) -> Tensor:
        """(B, 3, H, W) float RGB, channels-last in memory."""
        return canvases.flip(3).permute(0, 3, 1, 2).float().sub_(self.mean).div_(self.std)

    def forward(self, data: dict[str, Any], training: bool = False) -> dict[str, Any]:
        inputs = self.normalise(self.cast_data(data["canvases"]))
        shapes = dict.fromkeys(("img_shape", "pad_shape", "batch_input_shape"), tuple(inputs.shape[2:]))
        samples = [DetDataSample(metainfo=shapes) for _ in inputs]
        if training:
            for sample, rows in zip(
                samples, self.cast_data(data["objects"]).split(data["counts"]), strict=True
            ):
                sample.gt_instances = InstanceData(bboxes=rows[:, 1:], labels=rows[:, 0].long())
        return {"inputs": inputs, "data_samples": samples}
