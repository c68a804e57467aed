"""The optimiser, with every parameter in it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from mmengine.optim import AmpOptimWrapper, OptimWrapper
from mmyolo.registry import OPTIMIZERS
from torch import nn

from mao_yolo.models.attention import Attention

_FUSED = {"SGD", "Adam", "AdamW"}


class Bfloat16OptimWrapper(OptimWrapper):
    """bfloat16 needs no loss scaling, and unlike mmengine's mixed precision this runs on a CPU too."""

    @contextmanager
    def optim_context(self, model: nn.Module) -> Iterator[None]:
        with (
            super().optim_context(model),
            torch.autocast(next(model.parameters()).device.type, torch.bfloat16),
        ):
            yield


_WRAPPERS = {"float32": OptimWrapper, "bfloat16": Bfloat16OptimWrapper, "float16": AmpOptimWrapper}


def build_optimiser(
    model: nn.Module,
    precision: str,
    total_batch: int,
    optimizer: dict[str, Any],
    nominal_batch: int | None = None,
    gate_lr_factor: float = 200,
    head_lr_factor: float = 1,
    **options: Any,
) -> OptimWrapper:
    """Build a config's `optim_wrapper`. Only convolutions' and linear layers' weights decay.

    Args:
        total_batch: the images in one step, over all processes.
        nominal_batch: for losses that are summed over a batch, as YOLOv5's is: the batch size that
            `weight_decay` is meant for. Decay is scaled so that each image brings the same amount.
        gate_lr_factor: for SGD, the longer steps of attention gates that start open. Their sigmoid has
            1/14 of its steepest slope, which shrinks both the gradient and a step's effect; 14² makes
            them learn as a half-open gate would. They do not decay.
        head_lr_factor: the longer steps of the head, which has the most to learn.
        options: for mmengine's `OptimWrapper`, such as `clip_grad`.
    """
    layers = (m for m in model.modules() if isinstance(m, nn.modules.conv._ConvNd | nn.Linear))
    decaying = {layer.weight for layer in layers}
    decay = optimizer.get("weight_decay", 0) * (total_batch / nominal_batch if nominal_batch else 1)
    blocks = (m for m in model.modules() if isinstance(m, Attention) and m.starts_open)
    gates = {p for block in blocks for p in block.parameters() if optimizer["type"] == "SGD"}
    factors = {p: head_lr_factor for name, p in model.named_parameters() if name.startswith("bbox_head.")}
    factors |= dict.fromkeys(gates, gate_lr_factor)
    alike = defaultdict(list)
    for p in model.parameters():
        alike[decay if p in decaying and p not in gates else 0.0, factors.get(p, 1)].append(p)
    groups = [{"params": own, "weight_decay": wd, "lr_factor": k} for (wd, k), own in alike.items()]
    defaults = {"fused": True} if optimizer["type"] in _FUSED else {}
    built = OPTIMIZERS.build({**defaults, **optimizer, "params": groups})
    if isinstance(built, torch.optim.SGD) and built.defaults["momentum"]:
        for parameter in model.parameters():  # fused SGD fails if unfrozen parameters join it without one
            built.state[parameter]["momentum_buffer"] = torch.zeros_like(parameter)
    return _WRAPPERS[precision](optimizer=built, **options)
