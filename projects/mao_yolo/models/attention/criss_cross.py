"""Criss-Cross Attention (Huang et al., CCNet, arXiv:1811.11721), in one pass: XCL's "CCA"."""

import torch
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.attention.base import QUIET, Attention


@MODELS.register_module()
class CrissCrossBlock(Attention):
    starts_open = False

    def __init__(self, in_channels: int, reduce_ratio: int = 8) -> None:
        super().__init__()
        hidden = max(in_channels // reduce_ratio, 1)
        self.query = nn.Linear(in_channels, hidden)
        self.key = nn.Linear(in_channels, hidden)
        self.value = nn.Linear(in_channels, in_channels)
        self.gamma = nn.Parameter(torch.tensor([QUIET]))

    def forward(self, x: Tensor) -> Tensor:
        height, width = x.shape[2:]
        pixels = x.permute(0, 2, 3, 1)
        query, key, value = self.query(pixels), self.key(pixels), self.value(pixels)
        along_row = query @ key.mT  # (B, H, W, W)
        along_column = query.transpose(1, 2) @ key.transpose(1, 2).mT  # (B, W, H, H)
        itself = torch.eye(height, device=x.device) > 0  # it is in its row already
        along_column = along_column.masked_fill(itself, -torch.inf).transpose(1, 2)
        row, column = torch.cat([along_row, along_column], -1).softmax(-1).split([width, height], -1)
        context = row @ value + (column.transpose(1, 2) @ value.transpose(1, 2)).transpose(1, 2)
        return x + self.gamma * context.permute(0, 3, 1, 2)
