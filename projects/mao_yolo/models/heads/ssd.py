"""SSD300's head, for a canvas of any size."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads import SSDHead
from mmdet.models.task_modules.prior_generators import SSDAnchorGenerator
from mmengine import DefaultScope
from mmyolo.registry import MODELS
from torch import Tensor

from mao_yolo.core.errors import UserError
from mao_yolo.models.heads.borrowed import Float32Loss

_STRIDES = (8, 16, 32, 64, 100, 300)
_RATIOS = ([2], [2, 3], [2, 3], [2, 3], [2], [2])
_PIXELS_PER_CELL = 300 / 38
"""The side of a cell of the finest level, on a canvas of 300x300."""


class _DefaultBoxes(SSDAnchorGenerator):
    """SSD's default boxes on a canvas of any size.

    SSD300's last two strides are not the network's: they spread 3 cells, and 1, evenly over 300 pixels.
    Here they spread however many cells there are over the canvas, which at 300x300 is the same.
    """

    def grid_priors(self, featmap_sizes: Sequence[Sequence[int]], *args: Any, **kwargs: Any) -> list[Tensor]:
        priors = super().grid_priors(featmap_sizes, *args, **kwargs)
        for level in (-2, -1):
            boxes, sides = priors[level], zip(featmap_sizes[0], featmap_sizes[level], strict=True)
            y, x = (int(finest) * _PIXELS_PER_CELL / int(cells) / _STRIDES[level] for finest, cells in sides)
            centres = (boxes[:, :2] + boxes[:, 2:]) / 2
            priors[level] = boxes + (centres * boxes.new_tensor([x - 1, y - 1])).repeat(1, 2)
        return priors

    def valid_flags(
        self, featmap_sizes: Sequence[Sequence[int]], pad_shape: Any, device: Any
    ) -> list[Tensor]:
        levels = zip(featmap_sizes, self.num_base_priors, strict=True)
        return [torch.ones(h * w * count, dtype=torch.bool, device=device) for (h, w), count in levels]


@MODELS.register_module()
class SSDCanvasHead(Float32Loss, SSDHead):
    """mmdet's `SSDHead`, whose weight names, assignment and losses it keeps.

    Args:
        anchor_sizes: in canvas pixels. Level i's boxes have size i, and one lies between sizes i and i + 1.
    """

    loss_cls = None  # mmdet 3.3's own prediction asks for this, which its `SSDHead` lacks

    def __init__(
        self, num_classes: int, in_channels: Sequence[int], anchor_sizes: Sequence[float], **kwargs: Any
    ) -> None:
        if len(anchor_sizes) != len(_STRIDES) + 1:
            raise UserError(f"bbox_head.anchor_sizes needs {len(_STRIDES) + 1} sizes, not {anchor_sizes}.")
        generator = {"type": _DefaultBoxes, "strides": _STRIDES, "ratios": _RATIOS, "scale_major": False}
        generator |= {"min_sizes": anchor_sizes[:-1], "max_sizes": anchor_sizes[1:]}
        coder = {"type": "DeltaXYWHBBoxCoder", "target_stds": (0.1, 0.1, 0.2, 0.2)}
        with DefaultScope.overwrite_default_scope("mmdet"):  # where its default parts are registered
            super().__init__(num_classes, in_channels, anchor_generator=generator, bbox_coder=coder, **kwargs)
