"""YOLOv5's moving average of the weights, which may keep a share of the pretrained ones."""

import copy
import math
from collections.abc import Sequence
from typing import Any

import torch
from mmengine.dist import broadcast, broadcast_object_list
from mmengine.hooks import EMAHook
from mmengine.registry import HOOKS
from mmengine.runner import Runner
from mmyolo.models import ExpMomentumEMA
from torch import Tensor, nn

from mao_yolo.core.errors import UserError
from mao_yolo.engine.hooks.access import hook_of
from mao_yolo.engine.hooks.pretrained import PretrainedHook
from mao_yolo.engine.start import score_start
from mao_yolo.models import CanvasDetector

_ABLE = 0.25
"""A start with a lower mAP50 on the training images would only hold the model back."""


class _VectorisedEMA(ExpMomentumEMA):
    """MMYOLO's average, in one call for all tensors instead of one for each."""

    start: dict[str, Tensor]
    """The pretrained parameters of which the average keeps `start_share`."""

    def __init__(self, model: nn.Module, start_share: float, **kwargs: Any) -> None:
        super().__init__(model, **kwargs)
        self.start, self.start_share = {}, start_share

    def update_parameters(self, model: nn.Module) -> None:
        names = [name for name, tensor in self.avg_parameters.items() if tensor.is_floating_point()]
        self.steps += 1
        share = self.momentum + (1 - self.momentum) * math.exp(-int(self.steps) / self.gamma)
        newest = {name: self.src_parameters[name] for name in names}
        if self.start:
            blended = torch._foreach_lerp(
                [newest[n] for n in self.start], [*self.start.values()], self.start_share
            )
            newest.update(zip(self.start, blended, strict=True))
        torch._foreach_lerp_([self.avg_parameters[name] for name in names], [*newest.values()], share)


def _worth_keeping(runner: Runner, model: nn.Module) -> Sequence[str]:
    """Return the names of the pretrained parameters, if they do the run's task already, and else none."""
    hook, dataset = hook_of(runner, PretrainedHook), runner.train_dataloader.dataset
    if not (hook and hook.transfer and hook.transfer.classes and isinstance(model, CanvasDetector)):
        return ()
    if (score := score_start(copy.deepcopy(model).eval(), runner.cfg, dataset)) < _ABLE:
        return ()
    hook.notes.append(f"The start has an mAP50 of {score:.0%} already, so the average keeps a share of it.")
    return hook.transfer.loaded


@HOOKS.register_module()
class AverageWeightsHook(EMAHook):
    """mmengine's `EMAHook` over parameters and batch statistics. The average is validated and saved.

    In step t, counted from 1, the new weights' share is `momentum + (1 - momentum) * exp(-t / ramp)`.

    If the pretrained weights do the task already, `start_share` of the average stays those weights. That
    keeps some of what fine-tuning on little data forgets (WiSE-FT; Wortsman et al., CVPR 2022). Training
    itself is not affected.
    """

    def __init__(self, momentum: float = 1e-4, ramp: float = 2000, start_share: float | None = 0) -> None:
        if not 0 <= (start_share := start_share or 0) < 1:
            raise UserError(f"default_hooks.ema.start_share must be from 0 to below 1, not {start_share}.")
        settings = {"momentum": momentum, "gamma": ramp, "start_share": start_share}
        super().__init__(_VectorisedEMA, update_buffers=True, **settings)

    def before_run(self, runner: Runner) -> None:
        if not hasattr(self, "ema_model"):  # so that `runner.test()` after training scores the average
            super().before_run(runner)

    def before_train(self, runner: Runner) -> None:
        if not self.ema_model.steps:  # the weights to start from were not there yet when it was made
            self.ema_model.module.load_state_dict(state := self.src_model.state_dict())
            if self.ema_model.start_share:
                names = [_worth_keeping(runner, self.src_model) if runner.rank == 0 else ()]
                broadcast_object_list(names)
                self.ema_model.start = {name: state[name].clone() for name in names[0]}

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        super().before_save_checkpoint(runner, checkpoint)
        if "optimizer" in checkpoint and self.ema_model.start:
            checkpoint["start_state_dict"] = self.ema_model.start

    def after_load_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        super().after_load_checkpoint(runner, checkpoint)
        if runner._resume:
            state, start = self.src_model.state_dict(), checkpoint.get("start_state_dict", {})
            self.ema_model.start = {name: tensor.to(state[name]) for name, tensor in start.items()}

    def before_val_epoch(self, runner: Runner) -> None:
        super().before_val_epoch(runner)
        for buffer in self.src_model.buffers():
            if buffer.ndim == 1:  # batch statistics differ between processes, and the first one's are saved
                broadcast(buffer)
