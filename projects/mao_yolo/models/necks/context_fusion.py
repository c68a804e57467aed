"""MAO's context fusion (Electronics 12(7):1515, section 4.2)."""

from collections.abc import Sequence

import torch
from mmcv.cnn import ConvModule
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.layers import STYLE


@MODELS.register_module()
class ContextFusion(nn.Module):
    """Joins every coarser map to the finest, enlarged by a transposed convolution to half its width.

    Maps go in and come out from fine to coarse; the coarser ones pass unchanged. The paper gives no
    kernel size, so each equals its stride.
    """

    def __init__(self, in_channels: Sequence[int]) -> None:
        super().__init__()
        self.enlarge = nn.ModuleList(
            ConvModule(width, in_channels[0] // 2, 2**level, 2**level, conv_cfg={"type": "deconv"}, **STYLE)
            for level, width in enumerate(in_channels[1:], 1)
        )

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        finest, *coarser = inputs
        context = [enlarge(x) for enlarge, x in zip(self.enlarge, coarser, strict=True)]
        return torch.cat([finest, *context], 1), *coarser
