"""YOLOv6's backbone."""

from typing import Any

from mmyolo.models import YOLOv6EfficientRep
from mmyolo.models.layers import RepVGGBlock
from mmyolo.registry import MODELS
from torch import Tensor, nn


class _SkippingConv(nn.Conv2d):
    """A 1x1 convolution of stride 2 that skips the pixels itself."""

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.conv2d(x[..., ::2, ::2], self.weight, self.bias)


@MODELS.register_module()
class EfficientRep(YOLOv6EfficientRep):
    """MMYOLO's backbone, equal in arguments, weight names and values.

    On a CPU with AVX2, torch 2.14 corrupts memory when it trains a strided 1x1 convolution on a
    channels-last input of a few channels, and the stem has one.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for block in self.modules():
            if isinstance(block, RepVGGBlock) and (old := block.rbr_1x1.conv).stride == (2, 2):
                block.rbr_1x1.conv = _SkippingConv(old.in_channels, old.out_channels, 1, 2, bias=False)
