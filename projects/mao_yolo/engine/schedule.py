"""Warm-up and decay for a run of any length, as mmengine's own schedulers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mao_yolo.core.errors import unknown

MAX_WARMUP_SHARE = 0.125
_DECAYS = ("linear", "cosine", "steps")


@dataclass(frozen=True)
class Schedule:
    """A config's `default_hooks.param_scheduler`."""

    decay: str = "linear"
    """`linear` or `cosine` down to `final_factor`, or `steps` of a tenth at each of `milestones`."""
    final_factor: float = 0.01
    milestones: Sequence[float] = ()
    """Shares of the epochs."""
    warmup_epochs: float = 3
    """It is cut to an eighth of the run, so that a short run gets out of it."""
    warmup_momentum: float = 0.8
    """SGD's momentum at the first step."""

    def __post_init__(self) -> None:
        if self.decay not in _DECAYS:
            raise unknown("decay", self.decay, _DECAYS)

    def schedulers(self, epochs: int, steps_per_epoch: int, momentum: float | None) -> list[dict[str, Any]]:
        """Return a config's `param_scheduler`. A scheduler without an `end` lasts for the whole run."""
        warmup: list[dict[str, Any]] = []
        if (steps := int(min(self.warmup_epochs, MAX_WARMUP_SHARE * epochs) * steps_per_epoch)) > 1:
            span = {"by_epoch": False, "end": steps}
            warmup.append({"type": "LinearLR", "start_factor": 1 / steps, **span})
            if momentum and momentum > self.warmup_momentum:
                warmup.append(
                    {"type": "LinearMomentum", "start_factor": self.warmup_momentum / momentum, **span}
                )
        decays: dict[str, dict[str, Any]] = {
            "linear": {
                "type": "LinearLR",
                "start_factor": 1,
                "end_factor": self.final_factor,
                "by_epoch": False,
            },
            "cosine": {"type": "CosineAnnealingLR", "eta_min_ratio": self.final_factor, "by_epoch": False},
            "steps": {
                "type": "MultiStepLR",
                "milestones": [round(share * epochs) for share in self.milestones],
            },
        }
        return [*warmup, decays[self.decay]]
