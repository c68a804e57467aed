"""The backbones of YOLOv3 and YOLOv4 (Bochkovskiy et al., arXiv:2004.10934)."""

from functools import partial
from itertools import pairwise

import torch
from mmdet.models.backbones import Darknet
from mmyolo.models.utils import make_divisible, make_round
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.darknet_layers import MISH, darknet_conv

_mish_conv = partial(darknet_conv, act=MISH)


def _stages(widen_factor: float, deepen_factor: float) -> tuple[list[int], list[tuple[int, int]]]:
    """Each stage's number of residual blocks, and its input and output widths."""
    widths = [make_divisible(32 * 2**i, widen_factor) for i in range(6)]
    return [make_round(blocks, deepen_factor) for blocks in (1, 2, 8, 8, 4)], list(pairwise(widths))


@MODELS.register_module()
class Darknet53(Darknet):
    """mmdet's `Darknet`, whose weight names it keeps, at any width and with batch norms that learn."""

    def __init__(self, widen_factor: float = 1.0, deepen_factor: float = 1.0) -> None:
        self.arch_settings = {53: _stages(widen_factor, deepen_factor)}
        super().__init__(norm_eval=False)
        self.conv1 = darknet_conv(3, self.channels[0][0], 3)


class _Residual(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class _CrossStage(nn.Module):
    """A CSP stage. Its layers are listed in the order of Darknet's weight files."""

    def __init__(self, in_channels: int, channels: int, blocks: int, first: bool) -> None:
        super().__init__()
        hidden = channels // 2
        branch = channels if first else hidden
        self.down = _mish_conv(in_channels, channels, 3, 2)
        self.short = _mish_conv(channels, branch)
        self.main = nn.Sequential(
            _mish_conv(channels, branch),
            *(_Residual(_mish_conv(branch, hidden), _mish_conv(hidden, branch, 3)) for _ in range(blocks)),
            _mish_conv(branch, branch),
        )
        self.join = _mish_conv(2 * branch, channels)

    def forward(self, x: Tensor) -> Tensor:
        x = self.down(x)
        return self.join(torch.cat([self.main(x), self.short(x)], 1))


@MODELS.register_module()
class CSPDarknet53(nn.Module):
    """Returns the maps at strides 8, 16 and 32."""

    def __init__(self, widen_factor: float = 1.0, deepen_factor: float = 1.0) -> None:
        super().__init__()
        blocks, widths = _stages(widen_factor, deepen_factor)
        stages = (_CrossStage(*widths[i], count, first=i == 0) for i, count in enumerate(blocks))
        self.stages = nn.ModuleList([_mish_conv(3, widths[0][0], 3), *stages])

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        return tuple([x := stage(x) for stage in self.stages][-3:])
