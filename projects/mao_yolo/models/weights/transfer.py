"""Carries pretrained weights into a model by role, also where the architecture differs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from mao_yolo.core.errors import UserError
from mao_yolo.models.backbones import CSPBackbone
from mao_yolo.models.necks import PANNeck
from mao_yolo.models.weights import gates, neck, predictors
from mao_yolo.models.weights.neck import State
from mao_yolo.models.weights.reading import Weights, named_as_in, renamed

_PREDICTORS = "bbox_head.head_module.convs_pred"
_CLASS_BRANCHES = "bbox_head.head_module.cls_preds."
_PAN_LAYER = re.compile(r"neck\.(reduce|top_down|down|bottom_up)\.(?!.*(attention|num_batches_tracked))")


@dataclass(frozen=True)
class Transfer:
    """What a model took from pretrained weights. `Transfer({}, (), ())` stands for a random start."""

    shares: dict[str, float]
    """For the backbone, the neck and the head, the share of parameters that came from the source."""
    loaded: tuple[str, ...]
    """The names of the parameters that came from it, wholly or in part."""
    classes: tuple[str, ...]
    """The classes whose predictor rows came from it."""
    source: str | None = None
    """The file that held the weights."""
    lacks_last_stage: bool = False
    """Whether the model has a `CSPBackbone`'s last stage and the source has none."""

    @property
    def notes(self) -> list[str]:
        """What to tell the user about the start."""
        if not self.shares:
            return ["Starting from random weights."]
        shares = ", ".join(f"{part} {share:.1%}" for part, share in self.shares.items())
        known = ", ".join(self.classes) or "none"
        notes = [
            f"Loaded from {self.source or 'pretrained weights'}: {shares}. Classes known to it: {known}."
        ]
        if self.lacks_last_stage:
            notes.append(
                "It has no stage at stride 32, so that starts at random. On little data, consider "
                "model.backbone.last_stage=False or --pretrained coco."
            )
        return notes


def _lacks_last_stage(backbone: nn.Module, source: State) -> bool:
    if not (isinstance(backbone, CSPBackbone) and backbone.has_last_stage):
        return False
    return not any(key.startswith(f"backbone.{backbone.layers[-1]}.") for key in source)


def _aligned(source: State, target: State) -> State:
    """Renumber the source's predictors, which run from fine to coarse, to the target's levels.

    Beside the usual three levels, a fourth is finer than all, and two are the finer two.
    """
    have, need = (sum(key.startswith(_PREDICTORS) for key in state) // 2 for state in (source, target))
    shift = max(need, 3) - max(have, 3)
    moves = {f"{_PREDICTORS}.{i}": f"{_PREDICTORS}.{i + shift}" for i in range(have)}
    return renamed(source, moves) if moves else source


def _without_other_branches(source: State, target: State) -> State:
    """Leave out class branches of another width, as YOLOv8n's are for another number of classes.

    Their last layer's rows would mean nothing without the layers before them.
    """
    first = f"{_CLASS_BRANCHES}0.0.conv.weight"
    if first in source and first in target and source[first].shape != target[first].shape:
        return {key: value for key, value in source.items() if not key.startswith(_CLASS_BRANCHES)}
    return source


@torch.no_grad()
def transfer(weights: Weights, model: Any, classes: Sequence[str]) -> Transfer:
    """Load what fits into a freshly initialised model, and start its new layers so that they change little.

    `model` is a one-stage detector, ours or a stock one, and `classes` are the names of its classes. It keeps
    its own anchors, which were chosen for its data and its canvas.
    """
    target = {key: value for key, value in model.state_dict().items() if key != "bbox_head.anchors"}
    source = _without_other_branches(_aligned(named_as_in(target, weights.tensors), target), target)
    stem = next(key for key in target if key.startswith("backbone."))
    if stem not in source or source[stem].shape != target[stem].shape:
        found = f"has the shape {list(source[stem].shape)}" if stem in source else "is missing"
        raise UserError(
            f"{weights.source} is for another architecture or width: its first layer {found}, where this "
            f"model's has {list(target[stem].shape)}. Choose a matching config, or --pretrained none."
        )

    copied = {}
    for key in target.keys() & source.keys():
        if predictors.layout(key):
            copied[key] = predictors.copy_rows(key, target[key], source[key], classes, weights.classes)
        elif isinstance(model.neck, PANNeck) and _PAN_LAYER.match(key):
            copied[key] = neck.embed(key, target, source)
        elif target[key].shape == source[key].shape:
            copied[key] = target[key].copy_(source[key]).numel()

    if isinstance(model.neck, PANNeck):
        step = sum(bool(re.fullmatch(r"neck\.top_down\.\d+\.final_conv\.conv\.weight", k)) for k in source)
        if step > 0 and step in model.neck.steps_up:
            neck.bridge(model.neck, step, len(source[f"neck.top_down.{step - 1}.final_conv.conv.weight"]))
    for name, block, feeder in gates.gated_convs(model):
        if not any(key.startswith(f"{name}.") for key in copied):
            gates.compensate(block, feeder)

    shares = {}
    for part in ("backbone", "neck", "bbox_head"):
        sizes = {key: value.numel() for key, value in model.get_submodule(part).named_parameters(part)}
        shares[part.removeprefix("bbox_")] = sum(copied.get(key, 0) for key in sizes) / sum(sizes.values())
    shared = predictors.match_classes(classes, weights.classes)
    has_rows = any(count and predictors.layout(key) for key, count in copied.items())
    return Transfer(
        shares,
        tuple(key for key, _ in model.named_parameters() if copied.get(key)),
        tuple(classes[i] for i in shared if has_rows),
        weights.source,
        _lacks_last_stage(model.backbone, source),
    )
