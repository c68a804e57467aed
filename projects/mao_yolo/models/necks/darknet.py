"""The necks of YOLOv3 and YOLOv4. Each level comes out half as wide as the backbone's."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from mmdet.models.necks.yolo_neck import DetectionBlock, YOLOV3Neck
from mmyolo.registry import MODELS
from torch import Tensor, nn
from torch.nn.functional import interpolate, max_pool2d

from mao_yolo.models.darknet_layers import darknet_conv


@MODELS.register_module()
class YOLOv3FPN(YOLOV3Neck):
    """mmdet's neck. It takes maps from fine to coarse, and returns them from coarse to fine."""

    def __init__(self, in_channels: Sequence[int]) -> None:
        super().__init__(len(in_channels), in_channels[::-1], [width // 2 for width in in_channels[::-1]])


def _squeeze(in_channels: int, width: int) -> nn.Sequential:
    return nn.Sequential(
        darknet_conv(in_channels, width), darknet_conv(width, 2 * width, 3), darknet_conv(2 * width, width)
    )


class _PyramidPooling(nn.Module):
    """Max pools of 13, 9 and 5 pixels, as a chain of three of 5."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.before = _squeeze(2 * width, width)
        self.after = _squeeze(4 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        pooled = [self.before(x)]
        for _ in range(3):
            pooled.append(max_pool2d(pooled[-1], 5, 1, 2))
        return self.after(torch.cat(pooled[::-1], 1))


class _TopDown(nn.Module):
    def __init__(self, coarse_width: int, width: int) -> None:
        super().__init__()
        self.reduce = darknet_conv(coarse_width, width)
        self.lateral = darknet_conv(2 * width, width)
        self.mix = DetectionBlock(2 * width, width)

    def forward(self, coarse: Tensor, backbone_map: Tensor) -> Tensor:
        return self.mix(
            torch.cat([self.lateral(backbone_map), interpolate(self.reduce(coarse), scale_factor=2)], 1)
        )


class _BottomUp(nn.Module):
    def __init__(self, fine_width: int, width: int) -> None:
        super().__init__()
        self.down = darknet_conv(fine_width, width, 3, 2)
        self.mix = DetectionBlock(2 * width, width)

    def forward(self, fine: Tensor, earlier: Tensor) -> Tensor:
        return self.mix(torch.cat([self.down(fine), earlier], 1))


@MODELS.register_module()
class YOLOv4PAN(nn.Module):
    """SPP and PANet. Maps go in and come out from fine to coarse; layers are in Darknet's order."""

    def __init__(self, in_channels: Sequence[int]) -> None:
        super().__init__()
        widths = [width // 2 for width in in_channels]
        self.spp = _PyramidPooling(widths[-1])
        self.top_down = nn.ModuleList(_TopDown(*pair) for pair in pairwise(widths[::-1]))
        self.bottom_up = nn.ModuleList(_BottomUp(*pair) for pair in pairwise(widths))

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        outs = [self.spp(inputs[-1])]
        for step, backbone_map in zip(self.top_down, inputs[-2::-1], strict=True):
            outs.insert(0, step(outs[0], backbone_map))
        for i, step in enumerate(self.bottom_up, 1):
            outs[i] = step(outs[i - 1], outs[i])
        return tuple(outs)
