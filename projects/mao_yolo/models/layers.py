"""YOLOv5's convolution and its C3 block, the latter with an attention slot."""

from typing import Any

from mmcv.cnn import ConvModule
from mmdet.models.layers.csp_layer import CSPLayer, DarknetBottleneck
from mmyolo.registry import MODELS
from torch import Tensor

STYLE: dict[str, Any] = {
    "norm_cfg": {"type": "BN", "momentum": 0.03, "eps": 0.001},
    "act_cfg": {"type": "SiLU", "inplace": True},
}


def conv(in_channels: int, out_channels: int, kernel_size: int = 1, stride: int = 1) -> ConvModule:
    """Convolution, batch norm and SiLU."""
    return ConvModule(in_channels, out_channels, kernel_size, stride, kernel_size // 2, **STYLE)


class AttentionBottleneck(DarknetBottleneck):
    """Attention follows the 3x3 convolution, before the residual addition."""

    def __init__(self, channels: int, add_identity: bool, attention: dict[str, Any]) -> None:
        super().__init__(channels, channels, 1.0, add_identity, **STYLE)
        self.attention = MODELS.build({**attention, "in_channels": channels})

    def forward(self, x: Tensor) -> Tensor:
        out = self.attention(self.conv2(self.conv1(x)))
        return out + x if self.add_identity else out


def with_attention(c3: CSPLayer, attention: dict[str, Any] | None) -> CSPLayer:
    """Give each bottleneck of a C3 the attention block. The other weights keep their names."""
    if attention:
        for i, block in enumerate(c3.blocks):
            c3.blocks[i] = AttentionBottleneck(block.conv2.out_channels, block.add_identity, attention)
    return c3
