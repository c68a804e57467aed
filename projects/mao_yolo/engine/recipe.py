"""Fits the length, the rates and the schedulers of one of our recipes to the amount of data."""

import math
from collections.abc import Iterator

import numpy as np
from mmengine import Config
from mmengine.dist import get_world_size

from mao_yolo.engine import keys
from mao_yolo.engine.config import config_errors, parts
from mao_yolo.engine.schedule import Schedule
from mao_yolo.engine.training_data import TrainingData

_LEAST_STEPS, _EPOCHS = 2300, (36, 100)
"""The fine-tuning recipe was tuned with 36 epochs of 64 steps. Fewer images get more epochs, up to 100."""
_START_SHARE, _FEW_IMAGES = 0.25, 1000
"""The average keeps this share of the pretrained weights, and less with more images than that."""


def _fill_open_settings(cfg: Config, steps_per_epoch: int | None) -> Iterator[str]:
    """Choose the epochs and the rates that the fine-tuning recipe leaves open, and yield notes on them."""
    if cfg.train_cfg.get("max_epochs", 0) is None:
        epochs = int(np.clip(round(_LEAST_STEPS / (steps_per_epoch or _LEAST_STEPS)), *_EPOCHS))
        keys.derive(cfg, "train_cfg.max_epochs", epochs)
        yield f"For this many images the recipe takes {epochs} epochs."
    # Short steps keep what pretrained layers know. Random ones need long steps, as the predictors do.
    is_random = str(cfg.pretrained).lower() == "none" and (cfg.get("resume") or not cfg.get("load_from"))
    for key, usual, from_random in (("optimizer.lr", 2e-4, 2e-3), ("head_lr_factor", 40, 4)):
        if keys.is_unset(cfg, f"optim_wrapper.{key}"):
            keys.derive(cfg, f"optim_wrapper.{key}", from_random if is_random else usual)


def _fit_average(cfg: Config, steps_per_epoch: int | None, images: int | None) -> None:
    """An average over 100 steps would still hold the starting weights at the end of a short run."""
    if keys.is_unset(cfg, "default_hooks.ema.momentum"):
        steps = (steps_per_epoch or _LEAST_STEPS) * cfg.train_cfg.get("max_epochs", 1)
        keys.derive(cfg, "default_hooks.ema.momentum", float(np.clip(8 / steps, 0.01, 0.5)))
    if images and keys.is_unset(cfg, "default_hooks.ema.start_share"):
        keys.derive(
            cfg, "default_hooks.ema.start_share", round(_START_SHARE * min(_FEW_IMAGES / images, 1), 3)
        )


def fit_recipe(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    """Settle the length of an epoch, how often to validate, and the schedulers. Yields notes."""
    loader, steps = cfg.train_dataloader, None
    if data:
        images = math.ceil(len(data.train) / get_world_size())
        if images < loader.batch_size:
            loader.drop_last = False
        steps = (
            images // loader.batch_size if loader.get("drop_last") else math.ceil(images / loader.batch_size)
        )
        # Validation takes about a tenth of the time, since an image costs it a third of a training step's.
        keys.derive(cfg, "train_cfg.val_interval", math.ceil(3 * len(data.val) / len(data.train)))
    keys.derive(cfg, "train_cfg.val_interval", 1)
    yield from _fill_open_settings(cfg, steps)
    _fit_average(cfg, steps, len(data.train) if data else None)
    if cfg.get("param_scheduler") is not None:
        yield "The config's own param_scheduler is used. It does not scale with --epochs."
    elif steps and "max_epochs" in cfg.train_cfg:  # otherwise the hook builds them as training starts
        for settings in parts(cfg.default_hooks, "ScheduleHook"):
            with config_errors("default_hooks.param_scheduler"):
                schedule = Schedule(**{k: v for k, v in settings.items() if k not in ("type", "priority")})
            momentum = cfg.optim_wrapper.get("optimizer", {}).get("momentum")
            keys.derive(
                cfg, "param_scheduler", schedule.schedulers(cfg.train_cfg.max_epochs, steps, momentum)
            )
