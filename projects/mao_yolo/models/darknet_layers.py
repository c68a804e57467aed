"""What YOLOv3 and YOLOv4 share: Darknet's convolution and its way of writing a box."""

import math
from typing import Any

import torch
from mmcv.cnn import ConvModule
from torch import Tensor, nn

LEAKY = {"type": "LeakyReLU", "negative_slope": 0.1}
MISH = {"type": nn.Mish}

MAX_LOG_SIZE = math.log(1000)
"""A box is at most a thousand times its anchor, since an untrained network's would overflow."""


def darknet_conv(
    in_channels: int, out_channels: int, kernel_size: int = 1, stride: int = 1, act: dict[str, Any] = LEAKY
) -> ConvModule:
    """Convolution, batch norm and activation."""
    padding = kernel_size // 2
    return ConvModule(
        in_channels, out_channels, kernel_size, stride, padding, norm_cfg={"type": "BN"}, act_cfg=act
    )


def candidate_rows(level: Tensor, width: int) -> Tensor:
    """A predictor's (B, anchors x width, H, W) as float32 (B, H x W x anchors, width), like its priors."""
    return level.float().permute(0, 2, 3, 1).reshape(level.shape[0], -1, width)


def darknet_boxes(logits: Tensor, priors: Tensor, reach: float) -> Tensor:
    """xyxy boxes from logits (..., 4) and their xyxy priors. A centre can move within `reach` pixels."""
    centre = (priors[..., :2] + priors[..., 2:]) / 2 + (logits[..., :2].sigmoid() - 0.5) * reach
    half = (priors[..., 2:] - priors[..., :2]) / 2 * logits[..., 2:].clamp(max=MAX_LOG_SIZE).exp()
    return torch.cat([centre - half, centre + half], -1)


def darknet_scores(rows: Tensor) -> Tensor:
    """Objectness times each class's probability, from rows of box, objectness and classes."""
    return rows[..., 4:5].sigmoid() * rows[..., 5:].sigmoid()
