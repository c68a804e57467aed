"""Fits the canvas, the mapping and the model of one of our configs to the training labels."""

from collections.abc import Iterator, Sized
from dataclasses import replace

import numpy as np
import torch
from mmengine import Config

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.mapping import CanvasMapping, Focus, Letterbox, round_up_size
from mao_yolo.core.notes import Caveat
from mao_yolo.data.anchors import choose_anchors, coverage
from mao_yolo.data.canvas import canvas_box_sizes, canvas_for
from mao_yolo.data.focus import FocusFit
from mao_yolo.data.presets import PRESETS
from mao_yolo.data.transforms.cache import cached_bytes, original_size
from mao_yolo.data.view import with_view
from mao_yolo.engine import keys, stock
from mao_yolo.engine.config import build_model, config_errors, config_name, parts
from mao_yolo.engine.depth import fit_depth
from mao_yolo.engine.labels import DataOptions
from mao_yolo.engine.training_data import TrainingData
from mao_yolo.models.heads import YOLOv5CanvasHead


def canvas_size(cfg: Config) -> Size:
    """Return the config's `size`, rounded up to what the network can take."""
    return round_up_size(
        (cfg.get("long_side") or 640,) * 2 if cfg.size == "auto" else cfg.size, cfg.size_divisor
    )


def classes_without_data(cfg: Config) -> tuple[str, ...]:
    """Return class names for sizing or timing a config: its preset's, unless `model.num_classes` was set."""
    count, preset = cfg.model.get("num_classes"), cfg.data.get("preset")
    if preset is not None and preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    # A count that fits the preset in the loaders' copy of `data` was inherited along with it.
    copies = (part.get("data", {}).get("preset") for part in keys.loader_parts(cfg, *keys.DATASETS))
    inherited = {len(PRESETS[name].classes) for name in copies if name in PRESETS}
    if preset and (count is None or count in inherited):
        return PRESETS[preset].classes
    if count is None:
        raise UserError(
            f"{config_name(cfg)} takes its classes from data. Add --cfg-options model.num_classes=N."
        )
    if not isinstance(count, int) or count < 1:
        raise UserError(f"model.num_classes must be a whole number above 0, not {count}.")
    return tuple(map(str, range(count)))


def fill_model(cfg: Config, classes: Sized, canvas_wh: Size, box_sizes: np.ndarray | None = None) -> None:
    """Set what in the config's `model` follows from the classes, the canvas and the boxes' sizes on it."""
    cfg.model.num_classes = len(classes)
    fit_depth(cfg, canvas_wh, box_sizes)


def fit_mapping(cfg: Config, train: Split) -> tuple[CanvasMapping, str | None]:
    """Return the mapping to train with, and a sentence on the focus if the config asks for one."""
    size, follows_data = canvas_size(cfg), cfg.size_follows_data or cfg.size == "auto"
    if follows_data:
        sizes = np.array([original_size(annotation) for annotation in train.annotations])
        size = canvas_for(sizes, max(size), cfg.size_divisor)
    with config_errors("focus"):
        fit = FocusFit(**{**cfg.focus, "detail": None} if cfg.get("long_side") else cfg.focus)
        if not fit.strength:
            return Letterbox(size), None
        mapping, verdict = fit(train.annotations, size, cfg.size_divisor if follows_data else None)
    if isinstance(mapping, Focus):
        own = (each for each in train.annotations if mapping.applies_to(original_size(each)))
        mapping = replace(mapping, fixed=bool(parts(cfg.model, "SSDCanvasHead")))  # its graph has one size
        return with_view(mapping, [each.image for each in own if each.image]), verdict
    return mapping, verdict


def _fit_anchors(cfg: Config, head: YOLOv5CanvasHead, box_sizes: np.ndarray) -> str:
    """Check YOLOv5's anchors on the real canvas, and return a note. The config's own are never replaced."""
    given = head.anchors.numpy()
    chosen = given if cfg.model.bbox_head.get("anchors") else choose_anchors(box_sizes, given, seed=0)
    text = f"Anchors cover {coverage(box_sizes, given).overall:.1%} of the boxes"
    if not np.array_equal(chosen, given):
        text += f"; refitted, they cover {coverage(box_sizes, chosen).overall:.1%}"
        keys.derive(cfg, "model.bbox_head.anchors", chosen.astype(float).round(2).tolist())
    return f"{text}."


def fit_canvas(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    """Settle the size, the focus, the classes and the anchors, and yield notes on them."""
    size, verdict = canvas_size(cfg), None
    mapping: CanvasMapping = Letterbox(size)
    if data:
        mapping, verdict = fit_mapping(cfg, data.train)
    elif cfg.focus.get("strength") or cfg.size == "auto":
        raise UserError(
            '`focus` and size="auto" are fitted to the labels in `data`, not to a stock data set.'
        )
    if cfg.focus.get("detail") not in (None, 1) and (cfg.get("long_side") or not cfg.focus.get("strength")):
        yield Caveat("focus.detail has no effect with a long_side, or without a focus.strength.")
    if verdict:
        yield verdict if isinstance(mapping, Focus) else Caveat(verdict)
    rounded = cfg.size != "auto" and tuple(cfg.size) != size == mapping.canvas_wh
    reason = f", rounded up to a multiple of {cfg.size_divisor}" if rounded else ""
    yield "Canvas: {}x{}{}.".format(*mapping.canvas_wh, reason)

    focus = mapping.to_dict() if isinstance(mapping, Focus) else None
    cfg.size, cfg.size_follows_data = mapping.canvas_wh, False
    keys.carry(cfg, "size", cfg.size, focus=focus and {k: v for k, v in focus.items() if k != "canvas_wh"})
    classes = data.train.classes if data else stock.dataset_classes(cfg, "train_dataloader")
    box_sizes = canvas_box_sizes(data.train, mapping) if data else np.zeros((0, 2))
    fill_model(cfg, classes, cfg.size, box_sizes)
    with torch.random.fork_rng([]):
        model = build_model(cfg)
    if not getattr(model.backbone, "has_last_stage", True):
        yield "The network has no stage at stride 32."
    if data and type(model.bbox_head) is YOLOv5CanvasHead:
        yield _fit_anchors(cfg, model.bbox_head, box_sizes)
    if data:
        _share_the_cache(cfg, data, mapping)


def _share_the_cache(cfg: Config, data: TrainingData, mapping: CanvasMapping) -> None:
    """Validation gets the memory that the training images leave, and unwarped ones what is left then."""
    total = DataOptions.of(cfg.data).cache_gb
    train, val = (sum(cached_bytes(split, mapping)) / 2**30 for split in (data.train, data.val))
    val = min(val, max(total - train, 0))
    for name, share in (("train_dataloader", total - val), ("val_dataloader", val)):
        for dataset in parts(cfg.get(name), "CanvasDataset"):
            dataset["cache_gb"] = share
