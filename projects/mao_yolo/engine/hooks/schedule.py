"""The learning rate and momentum of every step."""

import math
from collections.abc import Sequence
from typing import Any

from mmengine.hooks import Hook
from mmengine.runner import Runner
from mmyolo.registry import HOOKS

from mao_yolo.core.errors import unknown

_DECAYS = ("linear", "cosine", "steps")
_MAX_WARMUP_SHARE = 0.125


@HOOKS.register_module()
class ScheduleHook(Hook):
    """Warm-up, then decay; a function of the step alone, so it has no state to lose.

    Args:
        decay: `linear` or `cosine` down to `final_factor`, or `steps` of a tenth at each of `milestones`.
        milestones: as shares of the run.
        warmup_epochs: cut to an eighth of the run, so that a short one gets out of it.
        warmup_momentum: SGD's momentum at the first step.
    """

    priority = "HIGHEST"  # before the rate is logged

    def __init__(
        self,
        decay: str = "linear",
        final_factor: float = 0.01,
        milestones: Sequence[float] = (),
        warmup_epochs: float = 3,
        warmup_momentum: float = 0.8,
    ) -> None:
        if decay not in _DECAYS:
            raise unknown("decay", decay, _DECAYS)
        self.decay, self.final_factor, self.milestones = decay, final_factor, milestones
        self.warmup_epochs, self.warmup_momentum = warmup_epochs, warmup_momentum

    def factor(self, progress: float) -> float:
        """The decay after that share of the run."""
        if self.decay == "steps":
            return 0.1 ** sum(progress >= milestone for milestone in self.milestones)
        left = 1 - progress if self.decay == "linear" else (1 + math.cos(math.pi * progress)) / 2
        return self.final_factor + (1 - self.final_factor) * left

    def before_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any = None) -> None:
        warmup_steps = min(self.warmup_epochs / runner.max_epochs, _MAX_WARMUP_SHARE) * runner.max_iters
        warmth = min((runner.iter + 1) / max(warmup_steps, 1), 1)
        optimiser = runner.optim_wrapper.optimizer
        lr = optimiser.defaults["lr"] * warmth * self.factor(runner.iter / runner.max_iters)
        # mmengine reports the rate from an extra group that it keeps beside the optimiser's own.
        for group in runner.optim_wrapper.param_groups:
            group["lr"] = lr * group.get("lr_factor", 1)
            if momentum := optimiser.defaults.get("momentum"):
                group["momentum"] = self.warmup_momentum + (momentum - self.warmup_momentum) * warmth
