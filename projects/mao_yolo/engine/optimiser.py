"""The optimiser's parameter groups, and training in bfloat16."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from mmengine.dist import get_world_size
from mmengine.optim import DefaultOptimWrapperConstructor, OptimWrapper
from mmengine.registry import OPTIM_WRAPPER_CONSTRUCTORS, OPTIM_WRAPPERS, OPTIMIZERS
from torch import nn

from mao_yolo.models.attention import Attention
from mao_yolo.models.weights.predictors import layout

_FUSED = ("SGD", "Adam", "AdamW")
_DECAY_RULES = {"norm_decay_mult", "bias_decay_mult", "flat_decay_mult"}

OWN_KEYS: dict[str, Any] = {
    "nominal_batch": None,
    "batch_size_per_gpu": None,
    "gate_lr_factor": 200,
    "head_lr_factor": 1,
}
"""The keys of `optim_wrapper` that only `GroupedOptimWrapperConstructor` knows, and their defaults."""


@OPTIM_WRAPPERS.register_module()
class Bfloat16OptimWrapper(OptimWrapper):
    """bfloat16 needs no loss scaling, and unlike mmengine's mixed precision this runs on a CPU too."""

    @contextmanager
    def optim_context(self, model: nn.Module) -> Iterator[None]:
        device = next(model.parameters()).device
        with super().optim_context(model), torch.autocast(device.type, torch.bfloat16):
            yield


@OPTIM_WRAPPER_CONSTRUCTORS.register_module()
class GroupedOptimWrapperConstructor(DefaultOptimWrapperConstructor):
    """mmengine's constructor with YOLOv5's weight decay, and with few enough groups for a fused step.

    `paramwise_cfg` applies as usual. Unless it has a rule for norms, biases or flat parameters, only the
    weights of convolutions and linear layers decay. `optim_wrapper` takes these further keys:

    - `nominal_batch` is the batch size that `weight_decay` is meant for, where the loss is a sum over the
      batch as YOLOv5's is. Decay is scaled by `batch_size_per_gpu`, so that each image brings as much.
    - `gate_lr_factor` lengthens SGD's steps for attention gates that start open. Their sigmoid has 1/14 of
      its steepest slope, which shrinks both the gradient and a step's effect; 14² makes them learn as a
      half-open gate would. They do not decay.
    - `head_lr_factor` lengthens the steps of the head's predictors, which have the most to learn.
    """

    def __init__(
        self, optim_wrapper_cfg: dict[str, Any], paramwise_cfg: dict[str, Any] | None = None
    ) -> None:
        super().__init__(optim_wrapper_cfg, paramwise_cfg)
        self.own: dict[str, Any] = {
            key: self.optim_wrapper_cfg.pop(key, default) for key, default in OWN_KEYS.items()
        }

    def _groups(self, model: nn.Module) -> list[dict[str, Any]]:
        layers = (m for m in model.modules() if isinstance(m, nn.modules.conv._ConvNd | nn.Linear))
        decaying = (
            {*model.parameters()} if _DECAY_RULES & {*self.paramwise_cfg} else {m.weight for m in layers}
        )
        blocks = (m for m in model.modules() if isinstance(m, Attention) and m.starts_open)
        gates = {p for block in blocks for p in block.parameters() if self.optimizer_cfg["type"] == "SGD"}
        head = {name: p for name, p in model.named_parameters() if name.startswith("bbox_head.")}
        predictors = [p for name, p in head.items() if layout(name)] or head.values()
        factors = defaultdict(lambda: 1.0, dict.fromkeys(predictors, self.own["head_lr_factor"]))
        factors |= dict.fromkeys(gates, self.own["gate_lr_factor"])
        decay_scale = 1
        if nominal := self.own["nominal_batch"]:
            decay_scale = self.own["batch_size_per_gpu"] * get_world_size() / nominal

        singles: list[dict[str, Any]] = []
        self.add_params(singles, model)
        groups: dict[str, dict[str, Any]] = {}
        for parameter, own in {each.pop("params")[0]: each for each in singles}.items():
            options = {"lr": self.optimizer_cfg["lr"], "weight_decay": self.base_wd or 0, **own}
            options["lr"] *= factors[parameter]
            options["weight_decay"] *= decay_scale if parameter in decaying and parameter not in gates else 0
            group = groups.setdefault(repr(sorted(options.items())), options | {"params": []})
            group["params"].append(parameter)
        return list(groups.values())

    def __call__(self, model: nn.Module) -> OptimWrapper:
        model = getattr(model, "module", model)
        defaults = {"fused": True} if self.optimizer_cfg["type"] in _FUSED else {}
        optimiser = OPTIMIZERS.build({**defaults, **self.optimizer_cfg, "params": self._groups(model)})
        if isinstance(optimiser, torch.optim.SGD) and optimiser.defaults["momentum"]:
            # Fused SGD fails when unfrozen parameters without a momentum buffer join those that have one.
            for parameter in (each for group in optimiser.param_groups for each in group["params"]):
                optimiser.state[parameter]["momentum_buffer"] = torch.zeros_like(parameter)
        return OPTIM_WRAPPERS.build(
            {"type": "OptimWrapper", **self.optim_wrapper_cfg, "optimizer": optimiser}
        )
