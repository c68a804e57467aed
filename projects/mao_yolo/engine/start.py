"""What a run does with the pretrained network on its own images, before its first step."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from mmengine import Config
from mmengine.model import stack_batch

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import GREY, STRIDE
from mao_yolo.engine.config import load_config, plain
from mao_yolo.engine.samples import TrainingSample, samples_of
from mao_yolo.evaluation import evaluate
from mao_yolo.models import CanvasDetector, build_detector
from mao_yolo.models.backbones import CSPBackbone
from mao_yolo.models.weights.imitation import changed_layers, imitate
from mao_yolo.models.weights.reading import Weights

_PIXELS = 32 * 320 * 320
"""The most pixels in all the images, at a `widen_factor` of 1. Their maps are in memory together."""
_LEAST_IMAGES, _RUN_SHARE = 8, 0.01
"""A short run takes only this share of the images that it will train on, to spend little of its time here."""
_SCORED_IMAGES = 64


def _inputs(model: Any, samples: Sequence[TrainingSample]) -> torch.Tensor:
    images = stack_batch([torch.from_numpy(each.image).permute(2, 0, 1) for each in samples], STRIDE, GREY)
    return model.data_preprocessor({"inputs": list(images)})["inputs"]


def _pretrained_network(weights: Weights, widen_factor: float) -> CanvasDetector | None:
    """Return the backbone and neck that the weights belong to, if that is a plain YOLOv5's."""
    given = {key: value for key, value in weights.tensors.items() if not key.startswith("bbox_head.")}
    blocks = sum(key.startswith("backbone.stage1.1.blocks.") and "conv1.conv.weight" in key for key in given)
    if not (blocks and weights.has_usual_layers):
        return None
    factors = {"widen_factor": widen_factor, "deepen_factor": blocks / 3}
    teacher = build_detector(plain(load_config("yolov5_s").model) | factors | {"num_classes": 1})
    del teacher.bbox_head
    shapes = {key: value.shape for key, value in given.items() if key.endswith((".weight", ".bias"))}
    if shapes != {key: value.shape for key, value in teacher.named_parameters()}:
        return None
    teacher.load_state_dict(given, strict=False)  # files differ in the buffers that they hold
    return teacher.eval()


def imitate_pretrained(model: Any, weights: Weights, cfg: Config, dataset: Any) -> list[str]:
    """Fit the layers that do not compute what the pretrained ones did, and return their names.

    `model` is on the CPU, in evaluation mode, and has taken what it can from `weights`.
    """
    if not (isinstance(model, CanvasDetector) and isinstance(model.backbone, CSPBackbone)):
        return []
    with torch.random.fork_rng([]):
        if (teacher := _pretrained_network(weights, width := cfg.model.get("widen_factor", 1))) is None:
            return []
    first = _inputs(model, samples_of(dataset, cfg, 2, epoch=0))
    if layers := changed_layers(model, teacher, first):
        affordable = _RUN_SHARE * len(dataset) * (cfg.train_cfg.get("max_epochs") or math.inf)
        count = max(min(_PIXELS / width / first[0, 0].numel(), affordable), _LEAST_IMAGES)
        samples = samples_of(dataset, cfg, int(count), epoch=0)
        imitate(
            model, teacher, layers, _inputs(model, samples), [torch.tensor(each.boxes) for each in samples]
        )
    return list(layers)


@torch.no_grad()
def score_start(model: CanvasDetector, cfg: Config, dataset: Any) -> float:
    """Return the model's mAP50 on some training images, as the run's last epoch will show them."""
    classes, labels, found = tuple(dataset.metainfo["classes"]), [], []
    last_epoch = cfg.train_cfg.get("max_epochs", 1) - 1
    for number, each in enumerate(samples_of(dataset, cfg, _SCORED_IMAGES, last_epoch)):
        (candidates,) = model.candidates(_inputs(model, [each]), 0.01)
        found.append(Detections(*model.suppression(*candidates), classes))
        boxes, size_wh = each.boxes.astype(np.float64), each.image.shape[1::-1]
        labels.append(Annotation(str(number), None, size_wh, boxes, each.class_ids, tuple(each.names)))
    if not any(len(each.boxes) for each in labels):
        return 0
    return evaluate(Split("train", classes, labels), found, "voc12").map50
