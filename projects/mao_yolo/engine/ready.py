"""Makers' weights as a checkpoint of ours, which every command can then run."""

from collections.abc import Iterator
from pathlib import Path

import torch
from mmdet.evaluation.functional import coco_classes
from mmengine import Config
from mmyolo.registry import MODELS

from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import ShapedLetterbox
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import config_name, load_config, plain, shipped_configs
from mao_yolo.engine.fitting import canvas_size
from mao_yolo.models import build_detector
from mao_yolo.models.weights.reading import Weights, read_weights
from mao_yolo.models.weights.sources import published

_NEEDS_CONFIG = (
    "A stock OpenMMLab model runs with its config, and other weights can start `train --pretrained`."
)


def _architectures() -> Iterator[Config]:
    """Yield the configs of the models whose makers' files can be read, the most used first."""
    names = [name for name in shipped_configs() if name.endswith("_coco")]
    yield from map(load_config, sorted(names, key=lambda name: not name.startswith("yolov5_n")))
    yield load_config("ssd300", {"long_side": 300})


def _shapes(module: torch.nn.Module, prefix: str = "") -> set[tuple[str, torch.Size]]:
    return {(name, parameter.shape) for name, parameter in module.named_parameters(prefix)}


def _checkpoint(cfg: Config, weights: Weights, name: str) -> Checkpoint | None:
    """Return the config's model with the weights, unless they are those of another network."""
    settings = plain(cfg.model) | {"num_classes": len(weights.classes)}
    learnt = {
        (key, getattr(tensor, "shape", None))
        for key, tensor in weights.tensors.items()
        if key.endswith((".weight", ".bias"))
    }
    factors = {key: settings[key] for key in ("widen_factor", "deepen_factor")}
    with torch.device("meta"):  # which rules most networks out before a tensor is allocated
        backbone = MODELS.build(settings["backbone"] | factors | {"_scope_": "mmyolo"})
    if not _shapes(backbone, "backbone") <= learnt or _shapes(model := build_detector(settings)) != learnt:
        return None
    model.load_state_dict(dict(weights.tensors), strict=False)  # files differ in the buffers that they hold
    mapping = ShapedLetterbox(canvas_size(cfg))
    card = ModelCard(name, weights.classes, mapping, model.suppression, DataSource())
    return Checkpoint(card, settings, model.state_dict(), 0)


def from_file(path: Path) -> Checkpoint:
    """Recognise the architecture of a weights file, and return it with that file's classes."""
    weights = read_weights(path)
    # Of other training, only Ultralytics' files tell their anchors. OpenMMLab's leave them to the config.
    is_coco = len(weights.classes) == len(coco_classes()) and weights.classes[0] == coco_classes()[0]
    if not (is_coco or "bbox_head.anchors" in weights.tensors):
        raise UserError(f"{path} is not a checkpoint of ours, nor a model trained on COCO. {_NEEDS_CONFIG}")
    for cfg in _architectures():
        name = config_name(cfg).removesuffix("_coco")
        if checkpoint := _checkpoint(cfg, weights, f"{name}_coco" if is_coco else name):
            return checkpoint
    raise UserError(
        f"{path} is not a checkpoint of ours, nor the weights of YOLOv3, YOLOv4, YOLOv5 n to x, "
        f"YOLOv6 n or s, YOLOv8 n or s, or SSD300. {_NEEDS_CONFIG}"
    )


def from_config(config: str | Path) -> Checkpoint:
    """Return a `*_coco` config's model with its published weights, which are downloaded once."""
    cfg = load_config(config)
    weights = read_weights(published(cfg.model).fetch(advice="give its path as the model"))
    if not (checkpoint := _checkpoint(cfg, weights, config_name(cfg))):
        raise UserError(
            f"{config_name(cfg)} is not the network of the published {Path(weights.source).name}."
        )
    return checkpoint
