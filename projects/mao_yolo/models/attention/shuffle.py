"""Shuffle Attention, "SA-Net" (Zhang & Yang, arXiv:2102.00240).

It has 8 groups, since the authors' 64 need a multiple of 128 channels, and its gates start open.
"""

import torch
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.core.errors import UserError
from mao_yolo.models.attention.base import OPEN, QUIET, Attention


@MODELS.register_module()
class ShuffleAttentionBlock(Attention):
    def __init__(self, in_channels: int, groups: int = 8) -> None:
        super().__init__()
        if in_channels % (2 * groups):
            raise UserError(
                f"Shuffle Attention cannot split {in_channels} channels into 2 x {groups} groups."
            )
        self.half_group = in_channels // (2 * groups)
        shape = (self.half_group, 1, 1)
        self.channel_scale = nn.Parameter(torch.randn(shape) * QUIET)
        self.channel_shift = nn.Parameter(torch.full(shape, OPEN))
        self.spatial_scale = nn.Parameter(torch.randn(shape) * QUIET)
        self.spatial_shift = nn.Parameter(torch.full(shape, OPEN))
        self.norm = nn.GroupNorm(self.half_group, self.half_group)

    def forward(self, x: Tensor) -> Tensor:
        a, b = x.reshape(-1, 2 * self.half_group, *x.shape[2:]).chunk(2, 1)
        a = a * (self.channel_scale * a.mean((2, 3), keepdim=True) + self.channel_shift).sigmoid()
        b = b * (self.spatial_scale * self.norm(b) + self.spatial_shift).sigmoid()
        halves = torch.cat([a, b], 1).reshape(-1, 2, x.shape[1] // 2, *x.shape[2:])
        return halves.permute(0, 3, 4, 2, 1).flatten(3).permute(0, 3, 1, 2)  # shuffled, and channels-last
