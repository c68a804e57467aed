"""Completes a config with everything that follows from the data."""

import copy
import math
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from mmengine import Config

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.mapping import CanvasMapping, Letterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.data import Problem, open_dataset
from mao_yolo.data.anchors import choose_anchors, coverage
from mao_yolo.data.augment import Augmentation
from mao_yolo.data.cache import original_size
from mao_yolo.data.canvas import canvas_box_sizes, canvas_for
from mao_yolo.data.focus import FocusFit
from mao_yolo.engine.config import canvas_size, config_errors, fill_model, plain
from mao_yolo.engine.loaders import CanvasDataset
from mao_yolo.evaluation import check_protocol
from mao_yolo.models import build_detector

_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class DataOptions:
    """A config's `data`. What is None follows from the folder."""

    root: str
    images: str | None = None
    preset: str | None = None
    class_map: dict[str, str | None] | None = None
    train_split: str | None = None
    val_split: str | None = None
    protocol: str | None = None
    cache_gb: float = 1.5
    """The most memory that one process spends on decoded images."""


@dataclass(frozen=True)
class Plan:
    cfg: Config
    """With its classes, size, anchors and validation interval filled in."""
    card: ModelCard
    train: Split
    val: Split
    problems: list[Problem]

    def training_set(self) -> CanvasDataset:
        with config_errors("augment"):
            augment = Augmentation(**self.cfg.augment)
        epochs, seed = self.cfg.train_cfg.max_epochs, self.cfg.randomness.seed
        return CanvasDataset(self.train, self.card.mapping, augment, epochs, seed)


def _absolute(path: str | None) -> str | None:
    return path and str(Path(path).resolve())


def _fit_mapping(cfg: Config, train: Split) -> CanvasMapping:
    if cfg.size_follows_data:
        sizes = np.array([original_size(annotation) for annotation in train.annotations])
        cfg.size = canvas_for(sizes, max(canvas_size(cfg)), cfg.size_divisor)
    with config_errors("focus"):
        fit, size = FocusFit(**cfg.focus), canvas_size(cfg)
        if not fit.strength:
            return Letterbox(size)
        mapping, verdict = fit(train.annotations, size, cfg.size_divisor if cfg.size_follows_data else None)
        print(verdict)
        return mapping


def _fit_anchors(cfg: Config, box_sizes: np.ndarray) -> None:
    """Check the head's anchors on the real canvas. Anchors that the config sets itself are never replaced."""
    given = build_detector(cfg.model).bbox_head.anchors.numpy()
    chosen = given if cfg.model.bbox_head.anchors else choose_anchors(box_sizes, given, seed=0)
    text = f"Anchors cover {coverage(box_sizes, given).overall:.1%} of the boxes"
    if not np.array_equal(chosen, given):
        text += f"; refitted, they cover {coverage(box_sizes, chosen).overall:.1%}"
        cfg.model.bbox_head.anchors = chosen.astype(float).round(2).tolist()
    print(f"{text}.")


def _print_merges(splits: tuple[Split, Split]) -> None:
    """Say what a preset or a class map has done to the names in the files."""
    boxes: Counter[tuple[str, int]] = Counter()
    first: dict[tuple[str, int], str] = {}
    for annotation in (each for split in splits for each in split.annotations):
        boxes.update(pairs := list(zip(annotation.names, annotation.labels.tolist(), strict=True)))
        for pair in pairs:
            first.setdefault(pair, annotation.id)
    classes, found = splits[0].classes, sorted(boxes)
    if merged := [f"{name} as {classes[i]}" for name, i in found if i != LEFT_OUT and name != classes[i]]:
        print(f"Counted: {', '.join(merged)}.")
    if left_out := [
        f"{boxes[name, i]:,} {name} (as in {first[name, i]})" for name, i in found if i == LEFT_OUT
    ]:
        print(f"Boxes in no class: {', '.join(left_out)}.")


def _check_counts(cfg: Config) -> None:
    for key in cfg.train_cfg.keys() - (known := {"max_epochs", "val_interval"}):
        raise unknown("train_cfg key", key, known)
    counts = {"train_cfg.max_epochs": cfg.train_cfg.max_epochs, "batch_size": cfg.train_dataloader.batch_size}
    for name, value in counts.items():
        if not isinstance(value, int) or value < 1:
            raise UserError(f"{name} must be a whole number above 0, not {value}.")
    if not isinstance(seed := cfg.randomness.seed, int) or not 0 <= seed < 2**32:
        raise UserError(f"The seed must be a whole number from 0 to {2**32 - 1}, not {seed}.")


def make_plan(
    cfg: Config, name: str, saved_split: dict[str, list[str]] | None = None, extend_split: bool = False
) -> Plan:
    """Read the labels, say what was found and fill in a copy of the config. No image is decoded yet."""
    cfg = copy.deepcopy(cfg)
    _check_counts(cfg)
    with config_errors("data"):
        options = DataOptions(**plain(cfg.data))
    # The split is the same for every seed, so that runs which differ in their seed can be compared.
    dataset = open_dataset(
        Path(options.root),
        images=Path(options.images) if options.images else None,
        class_map=options.class_map,
        preset=options.preset,
        saved_split=saved_split,
        extend_split=extend_split,
    )
    train = dataset.split(options.train_split or dataset.train_split)
    val = dataset.split(options.val_split or dataset.val_split)
    for split in (train, val):
        if not any(annotation.wanted.any() for annotation in split.annotations):
            raise UserError(
                f"Split {split.name} of {options.root} has no objects in its {len(split)} images."
            )
    protocol = options.protocol or dataset.protocol
    check_protocol(val, protocol)

    mapping = _fit_mapping(cfg, train)
    cfg.size, cfg.size_follows_data = mapping.canvas_wh, False
    print(
        f"Data in {dataset.format} format: {len(train):,} images to train on (split {train.name}), "
        f"{len(val):,} to watch (split {val.name}).\n"
        f"Classes: {', '.join(train.classes)}. Canvas: {cfg.size[0]}x{cfg.size[1]}."
    )
    _print_merges((train, val))
    for problem in dataset.problems[:_PROBLEMS_SHOWN]:
        print(f"Note: {problem}")
    if len(dataset.problems) > _PROBLEMS_SHOWN:
        print(f"The log has all {len(dataset.problems):,} notes.")

    found: dict[str, Any] = {"root": _absolute(options.root), "images": _absolute(options.images)}
    cfg.data.update({key: value for key, value in found.items() if value})
    found |= {"preset": dataset.preset, "class_map": options.class_map, "protocol": protocol}
    fill_model(cfg, train.classes, mapping.canvas_wh)
    # By default, validation takes about a tenth of the time: an image costs it a third of a training step's.
    cfg.train_cfg.val_interval = cfg.train_cfg.val_interval or math.ceil(3 * len(val) / len(train))
    with config_errors("model"):
        if not cfg.model.backbone.get("last_stage", True):
            print("The network has no stage at stride 32.")
        if cfg.model.bbox_head.type == "YOLOv5CanvasHead":
            _fit_anchors(cfg, canvas_box_sizes(train, mapping))
        suppression = Suppression(**cfg.model.test_cfg)
    card = ModelCard(
        name, train.classes, mapping, suppression, DataSource(**found, made_split=dataset.made_split)
    )
    return Plan(cfg, card, train, val, dataset.problems)
