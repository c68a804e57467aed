"""Attention blocks. Each is `Block(in_channels)` and keeps its input's shape.

So any of them fits any `attention` slot here, and the `plugins` of a stock MMYOLO backbone.
"""

from mao_yolo.models.attention.base import Attention
from mao_yolo.models.attention.cbam import CBAMBlock
from mao_yolo.models.attention.criss_cross import CrissCrossBlock
from mao_yolo.models.attention.eca import ECABlock
from mao_yolo.models.attention.ms_cam import MSCAMBlock
from mao_yolo.models.attention.se import SEBlock
from mao_yolo.models.attention.shuffle import ShuffleAttentionBlock

__all__ = [
    "Attention",
    "CBAMBlock",
    "CrissCrossBlock",
    "ECABlock",
    "MSCAMBlock",
    "SEBlock",
    "ShuffleAttentionBlock",
]
