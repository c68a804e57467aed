"""Convolutional Block Attention Module (Woo et al., arXiv:1807.06521).

Equal in value to MMYOLO's `CBAM` (biases, no batch norm). It pools with plain reductions, because
adaptive max-pooling has no deterministic backward pass on CUDA, and it works below 16 channels.
"""

import torch
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.attention.base import OPEN, Attention, channel_mlp, open_gate


class _SpatialGate(nn.Conv2d):
    def reset_parameters(self) -> None:  # MMYOLO's backbones call this once more
        open_gate(self, OPEN)


@MODELS.register_module()
class CBAMBlock(Attention):
    def __init__(self, in_channels: int, reduce_ratio: int = 16, kernel_size: int = 7) -> None:
        super().__init__()
        self.mlp = channel_mlp(in_channels, reduce_ratio, OPEN / 2)  # its two results are added
        self.spatial = _SpatialGate(2, 1, kernel_size, padding=kernel_size // 2)

    def forward(self, x: Tensor) -> Tensor:
        x = x * (self.mlp(x.mean((2, 3))) + self.mlp(x.amax((2, 3)))).sigmoid()[..., None, None]
        return x * self.spatial(torch.stack([x.mean(1), x.amax(1)], 1)).sigmoid()
