"""Efficient Channel Attention (Wang et al., arXiv:1910.03151).

The formula has no bias, so a fresh gate stands at one half, not open.
"""

import math

from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.attention.base import QUIET, Attention


@MODELS.register_module()
class ECABlock(Attention):
    starts_open = False

    def __init__(self, in_channels: int) -> None:
        super().__init__()
        kernel_size = max(int((math.log2(in_channels) + 1) / 2) | 1, 3)
        self.conv = nn.Conv1d(1, 1, kernel_size, padding=kernel_size // 2, bias=False)
        nn.init.normal_(self.conv.weight, std=QUIET)

    def forward(self, x: Tensor) -> Tensor:
        return x * self.conv(x.mean((2, 3))[:, None]).sigmoid()[:, 0, :, None, None]
