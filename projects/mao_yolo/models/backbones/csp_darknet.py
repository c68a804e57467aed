"""YOLOv5's backbone with the options of both papers."""

from typing import Any

from mmyolo.models import YOLOv5CSPDarknet
from mmyolo.registry import MODELS
from torch import nn

from mao_yolo.core.errors import UserError
from mao_yolo.models.layers import conv, with_attention


@MODELS.register_module()
class CSPBackbone(YOLOv5CSPDarknet):
    """MMYOLO's `YOLOv5CSPDarknet`, whose arguments and weight names it keeps.

    MAO's earlier extraction is `out_indices=(1, 2, 4), last_stride=1`.

    Args:
        last_stride: the stride of the last stage's first convolution.
        last_stage: False leaves that stage and its output out. None asks our commands to decide by the
            canvas, and keeps the stage where nothing has decided. `has_last_stage` tells the outcome.
        attention: the block inside every bottleneck.
        final_attention: the block after SPPF.
    """

    def __init__(
        self,
        last_stride: int = 2,
        attention: dict[str, Any] | None = None,
        final_attention: dict[str, Any] | None = None,
        last_stage: bool | None = True,
        **kwargs: Any,
    ) -> None:
        # The parent's constructor builds the stages, which need these.
        self.last_stride, self.attention_cfg, self.final_attention_cfg = (
            last_stride,
            attention,
            final_attention,
        )
        super().__init__(**kwargs)
        self.has_last_stage = last_stage is None or bool(last_stage)
        if not self.has_last_stage:
            if final_attention or last_stride != 2:
                raise UserError("`final_attention` and `last_stride` need model.backbone.last_stage=True.")
            delattr(self, self.layers.pop())

    def build_stage_layer(self, stage_idx: int, setting: list) -> list[nn.Module]:
        down, c3, *rest = super().build_stage_layer(stage_idx, setting)
        if stage_idx == self.num_stages - 1:
            down = conv(down.in_channels, down.out_channels, 3, self.last_stride)
            if self.final_attention_cfg:
                rest.append(MODELS.build({**self.final_attention_cfg, "in_channels": down.out_channels}))
        return [down, with_attention(c3, self.attention_cfg), *rest]
