"""A config as a checkpoint with random weights, for timing an architecture without data."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Letterbox
from mao_yolo.data.presets import PRESETS
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import blame, canvas_size, load_config, plain
from mao_yolo.models import build_detector


def untrained(config: Path, overrides: Mapping[str, Any]) -> Checkpoint:
    """The same for the same config. Its classes are `model.num_classes` or else those of its preset."""
    cfg = load_config(config, overrides)
    if "num_classes" in cfg.model:
        with blame("model.num_classes"):
            classes = tuple(map(str, range(cfg.model.num_classes)))
    else:
        classes = preset.classes if (preset := PRESETS.get(cfg.data.get("preset"))) else ()
    if not classes:
        raise UserError(
            f"{config} does not say how many classes it has. Add --cfg-options model.num_classes=N."
        )
    settings = plain(cfg.model) | {"num_classes": len(classes)}
    with blame("model"), torch.random.fork_rng([]):
        torch.manual_seed(0)
        model = build_detector(settings)
        model.init_weights()
        # Without real batch statistics, activations fade into denormal numbers, which CPUs are slow at.
        torch.optim.swa_utils.update_bn([torch.rand(2, 3, 128, 128)], model)
    card = ModelCard(config.stem, classes, Letterbox(canvas_size(cfg)), model.suppression, DataSource())
    return Checkpoint(card, settings, model.state_dict(), 0)
