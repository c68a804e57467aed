"""Carries pretrained weights into a model by role, also where the architecture differs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from mao_yolo.core.errors import UserError
from mao_yolo.models.detector import CanvasDetector
from mao_yolo.models.necks import PANNeck
from mao_yolo.models.weights import gates, neck, predictors
from mao_yolo.models.weights.neck import State
from mao_yolo.models.weights.reading import Weights, renamed

_PREDICTORS = "bbox_head.head_module.convs_pred"
_CLASS_BRANCHES = "bbox_head.head_module.cls_preds."
_PAN_LAYER = re.compile(r"neck\.(reduce|top_down|down|bottom_up)\.(?!.*(attention|num_batches_tracked))")


@dataclass(frozen=True)
class Transfer:
    shares: dict[str, float]
    """For the backbone, the neck and the head, the share of parameters that came from the source."""
    loaded: tuple[str, ...]
    """The parameters that did so wholly or in part."""
    classes: tuple[str, ...]
    """The classes whose predictor rows did."""


def _aligned(source: State, target: State) -> State:
    """Renumber the predictors, which run from fine to coarse. A fourth is finer; two lack the coarsest."""
    have, need = (sum(key.startswith(_PREDICTORS) for key in state) // 2 for state in (source, target))
    shift = max(need, 3) - max(have, 3)
    moves = {f"{_PREDICTORS}.{i}": f"{_PREDICTORS}.{i + shift}" for i in range(have)}
    return renamed(source, moves) if moves else source


def _without_other_branches(source: State, target: State) -> State:
    """YOLOv8n's class branches widen with the classes, and rows mean nothing without their own inputs."""
    first = f"{_CLASS_BRANCHES}0.0.conv.weight"
    if first in source and first in target and source[first].shape != target[first].shape:
        return {key: value for key, value in source.items() if not key.startswith(_CLASS_BRANCHES)}
    return source


@torch.no_grad()
def transfer(weights: Weights, model: CanvasDetector, classes: Sequence[str]) -> Transfer:
    """Load what fits into a freshly initialised model, and start what is new without effect on it."""
    target = model.state_dict()
    source = _without_other_branches(_aligned(weights.tensors, target), target)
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
        if 0 < step < len(model.neck.bottom_up):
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
    )
