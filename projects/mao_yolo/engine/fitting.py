"""Fits the canvas, the mapping and the model of one of our configs to the training labels."""

from collections.abc import Iterator, Sized

import numpy as np
from mmengine import Config

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.mapping import CanvasMapping, Letterbox
from mao_yolo.data.anchors import choose_anchors, coverage
from mao_yolo.data.canvas import canvas_box_sizes, canvas_for, is_low
from mao_yolo.data.focus import FocusFit
from mao_yolo.data.presets import PRESETS
from mao_yolo.data.transforms.cache import original_size
from mao_yolo.engine import keys
from mao_yolo.engine.config import config_errors, config_name, round_up_size
from mao_yolo.models.heads import YOLOv5CanvasHead

_LEAST_STEPS, _EPOCHS = 2300, (36, 100)
"""The fine-tuning recipe was tuned with 36 epochs of 64 steps. Fewer images get more epochs, up to 100."""


def canvas_size(cfg: Config) -> Size:
    """Return the config's `size`, rounded up to what the network can take."""
    return round_up_size(
        (cfg.get("long_side", 640),) * 2 if cfg.size == "auto" else cfg.size, cfg.size_divisor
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


def fill_model(cfg: Config, classes: Sized, canvas_wh: Size) -> None:
    """Set what in the config's `model` follows from the classes and the canvas."""
    cfg.model.num_classes = len(classes)
    if "last_stage" in cfg.model.get("backbone", {}):
        keys.derive(cfg, "model.backbone.last_stage", not is_low(canvas_wh))


def fit_mapping(cfg: Config, train: Split) -> tuple[CanvasMapping, str | None]:
    """Return the mapping to train with, and a sentence on the focus if the config asks for one."""
    size, follows_data = canvas_size(cfg), cfg.size_follows_data or cfg.size == "auto"
    if follows_data:
        sizes = np.array([original_size(annotation) for annotation in train.annotations])
        size = canvas_for(sizes, max(size), cfg.size_divisor)
    with config_errors("focus"):
        fit = FocusFit(**cfg.focus)
        if not fit.strength:
            return Letterbox(size), None
        return fit(train.annotations, size, cfg.size_divisor if follows_data else None)


def fit_recipe(cfg: Config, steps_per_epoch: int | None) -> Iterator[str]:
    """Choose the epochs and the rates that the fine-tuning recipe leaves open, and yield notes on them."""
    if cfg.train_cfg.get("max_epochs", 0) is None:
        epochs = int(np.clip(round(_LEAST_STEPS / (steps_per_epoch or _LEAST_STEPS)), *_EPOCHS))
        keys.derive(cfg, "train_cfg.max_epochs", epochs)
        yield f"For this many images the recipe takes {epochs} epochs."
    # Short steps keep what pretrained layers know. Random ones need long steps, as the predictors do.
    is_random = str(cfg.pretrained).lower() == "none" and (cfg.get("resume") or not cfg.get("load_from"))
    for key, usual, from_random in (("optimizer.lr", 2e-4, 2e-3), ("head_lr_factor", 40, 4)):
        if keys.is_open(cfg, f"optim_wrapper.{key}"):
            keys.derive(cfg, f"optim_wrapper.{key}", from_random if is_random else usual)


def fit_anchors(cfg: Config, head: YOLOv5CanvasHead, train: Split, mapping: CanvasMapping) -> str:
    """Check YOLOv5's anchors on the real canvas, and return a note. The config's own are never replaced."""
    given, box_sizes = head.anchors.numpy(), canvas_box_sizes(train, mapping)
    chosen = given if cfg.model.bbox_head.get("anchors") else choose_anchors(box_sizes, given, seed=0)
    text = f"Anchors cover {coverage(box_sizes, given).overall:.1%} of the boxes"
    if not np.array_equal(chosen, given):
        text += f"; refitted, they cover {coverage(box_sizes, chosen).overall:.1%}"
        keys.derive(cfg, "model.bbox_head.anchors", chosen.astype(float).round(2).tolist())
    return f"{text}."
