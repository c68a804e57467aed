"""YOLOv5's path-aggregation neck, with every width stated instead of derived from the inputs."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from mmdet.models.layers import CSPLayer
from mmengine.model import BaseModule
from mmyolo.models.utils import make_divisible, make_round
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.core.errors import UserError
from mao_yolo.models.layers import STYLE, conv, with_attention

_NO_LAST_STAGE = " If the backbone's last stage is left out, set model.backbone.last_stage=True."


@MODELS.register_module()
class PANNeck(BaseModule):
    """Takes and returns feature maps from fine to coarse, each half the size of the one before.

    Widths and layers are listed from coarse to fine, so that adding a finer level renumbers nothing.
    Step i of the way down reduces the coarser map by a 1x1 convolution, enlarges it, joins the
    backbone's and applies a C3. Step i of the way up rebuilds that coarser level.

    Args:
        in_channels: the backbone's actual widths, fine to coarse. If the coarsest of three is missing,
            the first step is its C3 alone, and there are two levels.
        reduce, top_down: the 1x1 convolutions' and the C3s' widths before `widen_factor`, one a step.
        bottom_up: likewise for the C3s of the way up. With fewer of these than steps, the finest
            levels are a side branch that feeds only its own predictors.
        levels: 2 leaves out the coarsest of three maps, and the step of the way up that makes it.
        attention: the block inside every bottleneck.
        fusion: a module, such as `ContextFusion`, applied to the outputs.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        reduce: Sequence[int] = (512, 256),
        top_down: Sequence[int] = (512, 256),
        bottom_up: Sequence[int] = (1024, 512),
        widen_factor: float = 1.0,
        deepen_factor: float = 1.0,
        attention: dict[str, Any] | None = None,
        fusion: dict[str, Any] | None = None,
        levels: int | None = None,
    ) -> None:
        super().__init__()
        self.shallow = len(in_channels) == len(reduce) == 2
        steps = len(in_channels) - 1 + self.shallow
        if not len(reduce) == len(top_down) == steps >= len(bottom_up):
            raise UserError(
                f"The backbone gives {steps + 1} levels, so the neck needs {steps} widths in `reduce` and in "
                f"`top_down` and at most {steps} in `bottom_up`, not {reduce}, {top_down} and {bottom_up}."
                + (_NO_LAST_STAGE if len(reduce) == len(in_channels) else "")
            )
        if levels not in (None, len(in_channels)) and (steps, levels) != (2, 2):
            raise UserError(
                f"neck.levels can only make 2 levels of 3, not {levels} of {len(in_channels)}."
                + (_NO_LAST_STAGE if self.shallow else "")
            )
        self.coarsest = int(self.shallow or (steps, levels) == (2, 2))
        """The number of the first level that is returned."""
        reduce, top_down, bottom_up = (
            [make_divisible(width, widen_factor) for width in widths]
            for widths in (reduce, top_down, bottom_up)
        )

        def c3(inputs: int, outputs: int) -> CSPLayer:
            depth = make_round(3, deepen_factor)
            return with_attention(CSPLayer(inputs, outputs, 0.5, depth, False, **STYLE), attention)

        def each(first: int, count: int, layer: Callable[[int], nn.Module]) -> nn.ModuleList:
            """Unused steps keep their places, so that the others keep their weights' names."""
            return nn.ModuleList(nn.Identity() if i < first else layer(i) for i in range(count))

        taps = [*in_channels[::-1]]
        if self.shallow:
            taps, reduce = [0, *taps], [0, *reduce[1:]]
        inner = [taps[0], *top_down]
        outs = [*bottom_up, *inner[len(bottom_up) :]]
        self.reduce = each(self.shallow, steps, lambda i: conv(inner[i], reduce[i]))
        self.top_down = each(0, steps, lambda i: c3(reduce[i] + taps[i + 1], top_down[i]))
        self.down = each(self.coarsest, len(bottom_up), lambda i: conv(outs[i + 1], outs[i + 1], 3, 2))
        self.bottom_up = each(self.coarsest, len(bottom_up), lambda i: c3(outs[i + 1] + reduce[i], outs[i]))
        widths = outs[self.coarsest :][::-1]
        self.fusion = MODELS.build({**fusion, "in_channels": widths}) if fusion else nn.Identity()

    def init_weights(self) -> None:
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                module.reset_parameters()  # torch's default, as in YOLOv5, instead of mmcv's

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        outs = {1: self.top_down[0](inputs[-1])} if self.shallow else {0: inputs[-1]}
        reduced = {}
        for i, tap in enumerate(inputs[-2::-1], self.shallow):
            reduced[i] = self.reduce[i](outs[i])
            enlarged = nn.functional.interpolate(reduced[i], scale_factor=2)
            outs[i + 1] = self.top_down[i](torch.cat([enlarged, tap], 1))
        for i in reversed(range(self.coarsest, len(self.bottom_up))):
            outs[i] = self.bottom_up[i](torch.cat([self.down[i](outs[i + 1]), reduced[i]], 1))
        return self.fusion(tuple(outs[i] for i in reversed(outs) if i >= self.coarsest))
