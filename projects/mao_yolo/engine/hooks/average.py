"""YOLOv5's moving average of the weights."""

import math
from typing import TYPE_CHECKING, Any

import torch
from mmengine.dist import broadcast
from mmengine.hooks import Hook
from mmyolo.registry import HOOKS

if TYPE_CHECKING:
    from mao_yolo.engine.runner import CanvasRunner


@HOOKS.register_module()
class AverageWeightsHook(Hook):
    """Averages parameters and batch statistics in one vectorised call; the average is validated and saved.

    After step t the new weights' share is `momentum + (1 - momentum) * exp(-t / ramp)`, as in MMYOLO's
    `ExpMomentumEMA`.
    """

    def __init__(self, momentum: float = 1e-4, ramp: float = 2000) -> None:
        self.momentum, self.ramp = momentum, ramp

    def before_run(self, runner: "CanvasRunner") -> None:
        self.live = {name: t for name, t in runner.detector.state_dict().items() if t.is_floating_point()}
        self.average = {name: tensor.clone() for name, tensor in self.live.items()}

    def after_train_iter(self, runner: "CanvasRunner", batch_idx: int, **ignored: Any) -> None:
        share = self.momentum + (1 - self.momentum) * math.exp(-(runner.iter + 1) / self.ramp)
        torch._foreach_lerp_(list(self.average.values()), list(self.live.values()), share)

    def before_val_epoch(self, runner: "CanvasRunner") -> None:
        self._raw = [tensor.clone() for tensor in self.live.values()]
        torch._foreach_copy_(list(self.live.values()), list(self.average.values()))
        for tensor in self.live.values():
            if tensor.ndim == 1:  # batch statistics differ between processes, and the first one's are saved
                broadcast(tensor)

    def after_val_epoch(self, runner: "CanvasRunner", metrics: Any = None) -> None:
        torch._foreach_copy_(list(self.live.values()), self._raw)
        del self._raw

    def state_dict(self) -> dict[str, torch.Tensor]:
        return self.average

    def load_state_dict(self, state: dict[str, torch.Tensor]) -> None:
        for name, tensor in self.average.items():
            tensor.copy_(state.get(name, tensor))  # older runs did not save the anchors
