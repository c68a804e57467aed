"""Squeeze-and-Excitation (Hu et al., arXiv:1709.01507)."""

from mmyolo.registry import MODELS
from torch import Tensor

from mao_yolo.models.attention.base import OPEN, Attention, channel_mlp


@MODELS.register_module()
class SEBlock(Attention):
    def __init__(self, in_channels: int, reduce_ratio: int = 16) -> None:
        super().__init__()
        self.mlp = channel_mlp(in_channels, reduce_ratio, OPEN)

    def forward(self, x: Tensor) -> Tensor:
        return x * self.mlp(x.mean((2, 3))).sigmoid()[..., None, None]
