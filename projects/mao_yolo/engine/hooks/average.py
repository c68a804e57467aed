"""YOLOv5's moving average of the weights."""

import math

import torch
from mmengine.dist import broadcast
from mmengine.hooks import EMAHook
from mmengine.registry import HOOKS
from mmengine.runner import Runner
from mmyolo.models import ExpMomentumEMA
from torch import nn


class _VectorisedEMA(ExpMomentumEMA):
    """MMYOLO's average, in one call for all tensors instead of one for each."""

    def update_parameters(self, model: nn.Module) -> None:
        names = [name for name, tensor in self.avg_parameters.items() if tensor.is_floating_point()]
        self.steps += 1
        share = self.momentum + (1 - self.momentum) * math.exp(-int(self.steps) / self.gamma)
        torch._foreach_lerp_(
            [self.avg_parameters[n] for n in names], [self.src_parameters[n] for n in names], share
        )


@HOOKS.register_module()
class AverageWeightsHook(EMAHook):
    """mmengine's `EMAHook` over parameters and batch statistics. The average is validated and saved.

    In step t, counted from 1, the new weights' share is `momentum + (1 - momentum) * exp(-t / ramp)`.
    """

    def __init__(self, momentum: float = 1e-4, ramp: float = 2000) -> None:
        super().__init__(_VectorisedEMA, momentum=momentum, gamma=ramp, update_buffers=True)

    def before_run(self, runner: Runner) -> None:
        if not hasattr(self, "ema_model"):  # so that `runner.test()` after training scores the average
            super().before_run(runner)

    def before_train(self, runner: Runner) -> None:
        if not self.ema_model.steps:  # the weights to start from were not there yet when it was made
            self.ema_model.module.load_state_dict(self.src_model.state_dict())

    def before_val_epoch(self, runner: Runner) -> None:
        super().before_val_epoch(runner)
        for buffer in self.src_model.buffers():
            if buffer.ndim == 1:  # batch statistics differ between processes, and the first one's are saved
                broadcast(buffer)
