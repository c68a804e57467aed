"""Reads the labels that a config trains and validates on, and says what it found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from mmengine import Config

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError
from mao_yolo.core.notes import Caveat
from mao_yolo.data import Dataset
from mao_yolo.engine import keys, training_images
from mao_yolo.engine.config import parts, plain
from mao_yolo.engine.labels import DataOptions
from mao_yolo.evaluation import check_protocol
from mao_yolo.evaluation.scored import left_out_note, without_trained


@dataclass(frozen=True)
class TrainingData:
    """The labels that a run trains and validates on."""

    train: Split
    val: Split
    source: DataSource
    dataset: Dataset
    """The whole folder, with its other splits."""


def read_labels(cfg: Config, earlier: dict[str, Any]) -> TrainingData:
    """Read the two splits, and carry `data` into the loaders. `earlier` is the starting checkpoint's `data`.

    A folder without splits keeps those of the run that is being built on, or its test images would leak.
    They are the same for every seed, so that runs which differ in their seed can be compared.
    """
    options = replace(DataOptions.of(cfg.data), made_split=earlier.get("made_split"))
    dataset = options.open(extend_split=not cfg.get("resume"))
    train, val = options.split(dataset, "train"), options.split(dataset, "val")
    for split in (train, val):
        if not any(annotation.wanted.any() for annotation in split.annotations):
            raise UserError(
                f"Split {split.name} of {options.root} has no objects in its {len(split)} images."
            )
    check_protocol(val, dataset.protocol)

    source = options.source(dataset)
    cfg.data.update({key: path for key in ("root", "images") if (path := getattr(source, key))})
    keys.carry(
        cfg, "data", plain(cfg.data) | ({"made_split": source.made_split} if source.made_split else {})
    )
    return TrainingData(train, val, source, dataset)


def describe(data: TrainingData) -> Iterator[str]:
    train, val = data.train, data.val
    yield (
        f"Data in {data.dataset.format} format: {len(train):,} images to train on (split {train.name}), "
        f"{len(val):,} to validate on (split {val.name})."
    )
    yield f"Classes: {', '.join(train.classes)}."
    yield from _describe_merges(train, val)
    yield from map(Caveat, data.dataset.problems)


def _describe_merges(*splits: Split) -> Iterator[str]:
    """Say what a preset or a class map has done to the names in the label files."""
    boxes: Counter[tuple[str, int]] = Counter()
    first: dict[tuple[str, int], str] = {}
    for annotation in (each for split in splits for each in split.annotations):
        boxes.update(pairs := list(zip(annotation.names, annotation.labels.tolist(), strict=True)))
        for pair in pairs:
            first.setdefault(pair, annotation.id)
    classes, found = splits[0].classes, sorted(boxes)
    if merged := [f"{name} as {classes[i]}" for name, i in found if i != LEFT_OUT and name != classes[i]]:
        yield f"Counted: {', '.join(merged)}."
    if left := [f"{boxes[name, i]:,} {name} (as in {first[name, i]})" for name, i in found if i == LEFT_OUT]:
        yield f"Boxes in no class: {', '.join(left)}."


def leave_out_training_images(cfg: Config, data: TrainingData, earlier: dict[str, Any]) -> Iterator[str]:
    """Keep them out of the validation scores, unless the config asks to validate on the training split."""
    seen = []
    if data.val.name != data.train.name:
        seen = training_images.among(data.val, training_images.trained_on(data.train, earlier))
    if seen and len(seen) == len(data.val):
        raise UserError(
            f"Every image of split {data.val.name} is a training image, or a copy of one. Give other images, "
            f"or add --cfg-options data.val_split={data.train.name} to see only how well those are learnt."
        )
    if seen:
        without_trained(data.val, seen)  # raises now, and not after training, if that leaves no objects
        yield Caveat(left_out_note(data.val, seen))
    for metric in parts(cfg.get("val_evaluator"), "ProtocolMetric"):
        metric.pop("trained_on", None)
        metric.update({"trained_on": seen} if seen else {})
