"""Lets a changed YOLOv5 imitate the pretrained one on a run's own images, before its first step."""

import math
from typing import Any

import torch
from mmengine import Config
from mmengine.model import stack_batch

from mao_yolo.core.mapping import GREY, STRIDE
from mao_yolo.engine.config import load_config, plain
from mao_yolo.engine.samples import samples_of
from mao_yolo.models import CanvasDetector, build_detector
from mao_yolo.models.backbones import CSPBackbone
from mao_yolo.models.weights.imitation import changed_layers, imitate
from mao_yolo.models.weights.reading import Weights

_PIXELS = 32 * 320 * 320
"""The most pixels in all the images, at a `widen_factor` of 1. Their maps are in memory together."""
_LEAST_IMAGES, _RUN_SHARE = 8, 0.01
"""A short run takes only this share of the images that it will train on, to spend little of its time here."""


def _pretrained_network(weights: Weights, cfg: Config) -> CanvasDetector | None:
    """Return the backbone and neck that the weights belong to, if that is a plain YOLOv5's."""
    factors = {key: cfg.model.get(key, 1.0) for key in ("widen_factor", "deepen_factor")}
    teacher = build_detector(plain(load_config("yolov5_s").model) | factors | {"num_classes": 1})
    del teacher.bbox_head
    given = {key: value for key, value in weights.tensors.items() if not key.startswith("bbox_head.")}
    shapes = {key: value.shape for key, value in given.items() if key.endswith((".weight", ".bias"))}
    if shapes != {key: value.shape for key, value in teacher.named_parameters()}:
        return None
    teacher.load_state_dict(given, strict=False)  # files differ in the buffers that they hold
    return teacher.eval()


def imitate_pretrained(model: Any, weights: Weights, cfg: Config, dataset: Any) -> list[str]:
    """Fit the layers that do not compute what the pretrained ones did, and return their names.

    `model` is on the CPU and has taken what it can from `weights`. It is left in evaluation mode.
    """

    def batch(count: int) -> tuple[torch.Tensor, list[torch.Tensor]]:
        samples = samples_of(dataset, cfg, count, epoch=0)
        images = stack_batch(
            [torch.from_numpy(each.image).permute(2, 0, 1) for each in samples], STRIDE, GREY
        )
        inputs = model.data_preprocessor.normalise(images.permute(0, 2, 3, 1))
        return inputs, [torch.from_numpy(each.boxes) for each in samples]

    if not (isinstance(model, CanvasDetector) and isinstance(model.backbone, CSPBackbone)):
        return []
    with torch.random.fork_rng([]):
        if (teacher := _pretrained_network(weights, cfg)) is None:
            return []
    first = batch(1)[0]
    if layers := changed_layers(model.eval(), teacher, first):
        fitting = _PIXELS / cfg.model.get("widen_factor", 1) / first[0, 0].numel()
        affordable = _RUN_SHARE * len(dataset) * (cfg.train_cfg.get("max_epochs") or math.inf)
        imitate(model, teacher, layers, *batch(int(max(min(fitting, affordable), _LEAST_IMAGES))))
    return list(layers)
