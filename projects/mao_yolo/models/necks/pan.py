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


@MODELS.register_module()
class PANNeck(BaseModule):
    """Takes and returns feature maps from fine to coarse, each half the size of the one before.

    The widths describe a pyramid whose levels are numbered from the coarsest, so that adding a finer level
    renumbers nothing. Step i joins the levels i and i + 1. On the way down, it reduces level i by a 1x1
    convolution, enlarges it, concatenates the backbone's level i + 1 and applies a C3. On the way up, it
    rebuilds level i from level i + 1.

    The inputs and the outputs are each the finest levels of that pyramid. A layer is built only if it has
    an input and leads to an output, and its weights are named after its step either way.

    Args:
        in_channels: the backbone's actual widths, fine to coarse. A pyramid of three levels may be given
            two, as by a backbone without its last stage.
        reduce, top_down: the widths of the 1x1 convolutions and of the C3s before `widen_factor`, one for
            each step.
        bottom_up: the same for the C3s of the way up. With fewer of these than steps, the finest levels
            are a side branch that feeds only its own predictors.
        levels: how many maps to return; by default as many as come in. A pyramid of three may return two.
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
        levels = len(in_channels) if levels is None else levels
        _check_levels(len(in_channels), levels, reduce, top_down, bottom_up)
        pyramid = range(len(top_down) + 1)
        self.in_levels, self.out_levels = pyramid[-len(in_channels) :], pyramid[-levels:]
        self.steps_down, self.steps_up = pyramid[:-1], range(self.out_levels.start, len(bottom_up))
        reduce, top_down, bottom_up = (
            [make_divisible(width, widen_factor) for width in widths]
            for widths in (reduce, top_down, bottom_up)
        )

        def c3(inputs: int, outputs: int) -> CSPLayer:
            depth = make_round(3, deepen_factor)
            return with_attention(CSPLayer(inputs, outputs, 0.5, depth, False, **STYLE), attention)

        def by_step(steps: range, layer: Callable[[int], nn.Module]) -> nn.ModuleDict:
            return nn.ModuleDict({str(step): layer(step) for step in steps})

        # Each level's width as it comes in, after the way down and after the way up.
        given = dict(zip(self.in_levels, reversed(in_channels), strict=True))
        middle = given | dict(enumerate(top_down, 1))
        final = middle | dict(enumerate(bottom_up))
        joined = {i: given[i + 1] + reduce[i] if i in given else given[i + 1] for i in self.steps_down}
        self.reduce = by_step(self.in_levels[:-1], lambda i: conv(middle[i], reduce[i]))
        self.top_down = by_step(self.steps_down, lambda i: c3(joined[i], top_down[i]))
        self.down = by_step(self.steps_up, lambda i: conv(final[i + 1], final[i + 1], 3, 2))
        self.bottom_up = by_step(self.steps_up, lambda i: c3(final[i + 1] + reduce[i], final[i]))
        out_channels = [final[level] for level in reversed(self.out_levels)]
        self.fusion = MODELS.build({**fusion, "in_channels": out_channels}) if fusion else nn.Identity()

    def init_weights(self) -> None:
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                module.reset_parameters()  # torch's default, as in YOLOv5, instead of mmcv's

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        maps, reduced = dict(zip(self.in_levels, reversed(inputs), strict=True)), {}
        for i in self.steps_down:
            joined = maps[i + 1]
            if i in self.in_levels:
                reduced[i] = self.reduce[str(i)](maps[i])
                joined = torch.cat([nn.functional.interpolate(reduced[i], scale_factor=2), joined], 1)
            maps[i + 1] = self.top_down[str(i)](joined)
        for i in reversed(self.steps_up):
            maps[i] = self.bottom_up[str(i)](torch.cat([self.down[str(i)](maps[i + 1]), reduced[i]], 1))
        return self.fusion(tuple(maps[level] for level in reversed(self.out_levels)))


def _check_levels(
    inputs: int, outputs: int, reduce: Sequence[int], top_down: Sequence[int], bottom_up: Sequence[int]
) -> None:
    """Only a pyramid of three may lose a level.

    The head and the pretrained weights would take three levels of four for the strides 8, 16 and 32.
    """
    steps = len(top_down)
    allowed = (2, 3) if steps == 2 else (steps + 1,)
    hint = " If the backbone's last stage is left out, set model.backbone.last_stage=True."
    hint = hint if inputs == steps else ""
    if inputs not in allowed or not len(reduce) == steps >= len(bottom_up):
        needed = steps if inputs in allowed else inputs - 1
        raise UserError(
            f"The backbone gives {inputs} levels, so the neck needs {needed} widths in `reduce` and in "
            f"`top_down` and at most {needed} in `bottom_up`, not {reduce}, {top_down} and {bottom_up}.{hint}"
        )
    if outputs not in allowed or outputs > inputs:
        raise UserError(f"neck.levels can only make 2 levels of 3, not {outputs} of {inputs}.{hint}")
