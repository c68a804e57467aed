"""Weights files of several makers, read into this project's tensor names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mmdet.evaluation.functional import coco_classes
from torch import Tensor

from mao_yolo.compat.checkpoints import check_intact
from mao_yolo.compat.unpickle import load_inert
from mao_yolo.core.errors import UserError
from mao_yolo.models.weights.darknet import read_yolov4
from mao_yolo.models.weights.vgg import read_vgg16


@dataclass(frozen=True)
class Weights:
    source: str
    tensors: dict[str, Tensor]
    classes: tuple[str, ...]
    """The names of the classes that the predictors' rows stand for."""
    has_usual_layers: bool = True
    """False if the network may have parts that leave no trace in the tensors, such as another activation."""


# YOLOv5's neck: our name, MMYOLO's name, Ultralytics' layer number.
NECK = (
    ("neck.reduce.0", "neck.reduce_layers.2", 10),
    ("neck.top_down.0", "neck.top_down_layers.0.0", 13),
    ("neck.reduce.1", "neck.top_down_layers.0.1", 14),
    ("neck.top_down.1", "neck.top_down_layers.1", 17),
    ("neck.down.1", "neck.downsample_layers.0", 18),
    ("neck.bottom_up.1", "neck.bottom_up_layers.0", 20),
    ("neck.down.0", "neck.downsample_layers.1", 21),
    ("neck.bottom_up.0", "neck.bottom_up_layers.1", 23),
)
_STAGES = ["stem", *(f"stage{stage}.{layer}" for stage in (1, 2, 3, 4) for layer in (0, 1)), "stage4.2"]
_ULTRALYTICS = {
    **{f"model.{number}": f"backbone.{name}" for number, name in enumerate(_STAGES)},
    **{f"model.{number}": ours for ours, _, number in NECK},
    "model.24.m": "bbox_head.head_module.convs_pred",
}
_VGG_STEM, _IMAGENET_STD = "backbone.features.0.weight", (58.395, 57.12, 57.375)
_USUAL_VALUES = {"type": ("CSPBackbone", "PANNeck"), "last_stage": (None, True)}
"""What a config's backbone and neck may set and still have YOLOv5's layers."""


def renamed(tensors: dict[str, Tensor], prefixes: dict[str, str]) -> dict[str, Tensor]:
    """Replace the leading module names that are keys of `prefixes`."""
    pattern = re.compile(f"^({'|'.join(map(re.escape, prefixes))})(?=\\.)")
    return {pattern.sub(lambda match: prefixes[match[1]], key): value for key, value in tensors.items()}


def _has_stock_neck(tensors: dict[str, Tensor]) -> bool:
    """Whether the names are those of MMYOLO's `YOLOv5PAFPN` with three levels."""
    keys = {"neck.top_down_layers.0.0.main_conv.conv.weight", "neck.reduce_layers.2.conv.weight"}
    return keys <= tensors.keys()


def named_as_in(target: dict[str, Tensor], tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Tensors under this project's names, renamed to MMYOLO's if `target` has its YOLOv5 neck."""
    return (
        renamed(tensors, {ours: theirs for ours, theirs, _ in NECK}) if _has_stock_neck(target) else tensors
    )


def module_tensors(module: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Tensor]]:
    for name, tensor in (module["_parameters"] | module["_buffers"]).items():
        if tensor is not None:
            yield prefix + name, tensor
    for name, child in module["_modules"].items():
        yield from module_tensors(child, f"{prefix}{name}.")


def _ultralytics(path: Path, model: dict[str, Any]) -> Weights:
    tensors = dict(module_tensors(model))
    if not {"model.0.bn.weight", "model.9.cv2.conv.weight", "model.24.m.2.weight"} <= tensors.keys():
        raise UserError(
            f"{path}: of Ultralytics' models only the classic YOLOv5 n, s, m, l and x, "
            "from releases 6.0 to 7.0, can be read."
        )
    ours = {}
    for key, tensor in tensors.items():
        key = re.sub(r"^(model\.9|.*\.m\.\d+)\.cv", r"\1.conv", key)  # SPPF and the bottlenecks
        for old, new in (("cv1", "main_conv"), ("cv2", "short_conv"), ("cv3", "final_conv")):
            key = key.replace(old, new)
        ours[re.sub(r"\.m\.(?=\d+\.conv)", ".blocks.", key)] = tensor
    if (anchors := tensors.get("model.24.anchors")) is not None:  # in cells, and refitted by some trainings
        ours["bbox_head.anchors"] = anchors.float() * anchors.new_tensor([8, 16, 32])[:, None, None]
    names = model["names"]
    classes = tuple(names.values() if isinstance(names, dict) else names)
    return Weights(str(path), renamed(ours, _ULTRALYTICS), classes)


def _openmmlab(path: Path, checkpoint: dict[str, Any]) -> Weights:
    tensors = checkpoint["state_dict"]
    if _has_stock_neck(tensors):
        tensors = renamed(tensors, {theirs: ours for ours, theirs, _ in NECK})
    if _VGG_STEM in tensors and "format" not in checkpoint:  # unlike ours, mmdet's SSD takes undivided pixels
        stem = tensors[_VGG_STEM]
        tensors = {**tensors, _VGG_STEM: stem * stem.new_tensor(_IMAGENET_STD)[:, None, None]}
    meta = checkpoint.get("meta") or {}
    meta = meta.get("dataset_meta") or meta
    classes = checkpoint.get("classes") or meta.get("classes") or meta.get("CLASSES") or coco_classes()
    if isinstance(model := checkpoint.get("model"), dict) and "format" in checkpoint:
        settings = (each for part in ("backbone", "neck") for each in model.get(part, {}).items())
        is_usual = all(value in _USUAL_VALUES.get(key, (None,)) for key, value in settings)
    else:  # of a stock model, only the makers' own weights are known
        is_usual = tuple(classes) == tuple(coco_classes())
    return Weights(str(path), tensors, tuple(classes), is_usual)


def read_weights(path: Path) -> Weights:
    """Read a checkpoint of ours or OpenMMLab's, or Ultralytics' YOLOv5, Darknet's YOLOv4 or timm's VGG16."""
    if path.suffix == ".weights":
        return Weights(str(path), read_yolov4(path), tuple(coco_classes()))
    if path.suffix == ".safetensors":
        return Weights(str(path), read_vgg16(path), ())
    check_intact(path)
    content = load_inert(path)
    if isinstance(content, dict):
        if "state_dict" in content:
            return _openmmlab(path, content)
        model = content.get("ema") or content.get("model")
        if isinstance(model, dict) and "_modules" in model:
            return _ultralytics(path, model)
    raise UserError(f"{path}: holds neither a YOLOv5 model nor a checkpoint with a `state_dict`.")
