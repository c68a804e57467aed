"""The libraries' heads of YOLOv3, YOLOv6 and YOLOv8, with each fact given once.

They keep their weight names, assignments and losses, and take the libraries' other arguments.
`in_channels` and `strides` are the neck's actual ones.
"""

import warnings
from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads import YOLOV3Head
from mmdet.models.task_modules.prior_generators import MlvlPointGenerator
from mmdet.models.utils import unpack_gt_instances
from mmdet.structures import DetDataSample
from mmengine import DefaultScope, MessageHub
from mmyolo.models import YOLOv6Head, YOLOv8Head
from mmyolo.registry import MODELS
from torch import Tensor

from mao_yolo.core.errors import UserError


class Float32Loss:
    """Assigns and scores in float32 under mixed precision too.

    The libraries lay their grids out in the predictions' type, and bfloat16 cannot count past 256.
    """

    def loss(self: Any, x: Sequence[Tensor], batch_data_samples: list[DetDataSample]) -> dict[str, Any]:
        outputs = ([level.float() for level in levels] for levels in self(x))
        objects, _, metas = unpack_gt_instances(batch_data_samples)
        with torch.autocast(x[0].device.type, enabled=False):
            return self.loss_by_feat(*outputs, objects, metas)


@MODELS.register_module()
class YOLOv3CanvasHead(Float32Loss, YOLOV3Head):
    """mmdet's `YOLOV3Head`. Its levels, and so the rows of `anchors`, run from coarse to fine."""

    def __init__(
        self,
        num_classes: int,
        in_channels: Sequence[int],
        strides: Sequence[int],
        anchors: Sequence[Sequence[Sequence[float]]],
        **kwargs: Any,
    ) -> None:
        generator = {"type": "YOLOAnchorGenerator", "base_sizes": anchors, "strides": strides}
        widths = [2 * width for width in in_channels]
        with DefaultScope.overwrite_default_scope("mmdet"):  # where its default parts are registered
            super().__init__(num_classes, in_channels, widths, generator, featmap_strides=strides, **kwargs)


class _CellCentres(MlvlPointGenerator):
    def _meshgrid(self, x: Tensor, y: Tensor) -> tuple[Tensor, ...]:
        """The same grid as mmdet's, whose own call makes torch print a warning."""
        return tuple(grid.flatten() for grid in torch.meshgrid(x, y, indexing="xy"))


def _anchor_free(
    module: str, num_classes: int, in_channels: Sequence[int], strides: Sequence[int]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The head module and the prior generator."""
    return (
        {"type": module, "num_classes": num_classes, "in_channels": in_channels, "featmap_strides": strides},
        {"type": _CellCentres, "strides": strides},
    )


@MODELS.register_module()
class YOLOv6CanvasHead(Float32Loss, YOLOv6Head):
    """YOLOv6 changes its assigner with the epoch. Without a Runner, this head takes it to be the first."""

    def __init__(
        self, num_classes: int, in_channels: Sequence[int], strides: Sequence[int], **kwargs: Any
    ) -> None:
        super().__init__(*_anchor_free("YOLOv6HeadModule", num_classes, in_channels, strides), **kwargs)

    def loss(self, x: Sequence[Tensor], batch_data_samples: list[DetDataSample]) -> dict[str, Any]:
        rows, columns = x[-1].shape[2:]
        if rows * columns < (needed := self.initial_assigner.topk):
            stride = self.featmap_strides[-1]
            raise UserError(
                f"YOLOv6 picks {needed} cells of each level, and a {columns * stride}x{rows * stride} canvas "
                f"has only {rows * columns} at stride {stride}. Choose a larger --size."
            )
        hub = MessageHub.get_current_instance()
        hub.update_info("epoch", hub.get_info("epoch", 0))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"`torch\.cuda\.amp\.autocast", FutureWarning)
            return super().loss(x, batch_data_samples)


@MODELS.register_module()
class YOLOv8CanvasHead(Float32Loss, YOLOv8Head):
    def __init__(
        self, num_classes: int, in_channels: Sequence[int], strides: Sequence[int], **kwargs: Any
    ) -> None:
        super().__init__(*_anchor_free("YOLOv8HeadModule", num_classes, in_channels, strides), **kwargs)
