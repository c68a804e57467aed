"""A config as a checkpoint with random weights, for timing an architecture without data."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Letterbox
from mao_yolo.data.synthetic import scene
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import config_errors, is_stock, load_config, plain
from mao_yolo.engine.fitting import canvas_size, classes_without_data, fill_model
from mao_yolo.models import build_detector


def _canvases() -> torch.Tensor:
    """Two scenes, and the extremes: noise, black and white."""
    rng, shape = np.random.default_rng(0), (160, 256, 3)
    scenes = [scene(shape[1::-1], rng)[0] for _ in range(2)]
    extremes = [rng.integers(0, 256, shape, np.uint8), *(np.full(shape, grey, np.uint8) for grey in (0, 255))]
    return torch.from_numpy(np.stack(scenes + extremes))


def untrained(config: Path, overrides: Mapping[str, Any]) -> Checkpoint:
    """Build a checkpoint with seeded weights. Its classes are `model.num_classes` or else its preset's."""
    cfg = load_config(config, overrides)
    if is_stock(cfg):
        raise UserError(f"{config.stem} is a stock config. To time it, name one of its checkpoints after it.")
    classes, size = classes_without_data(cfg), canvas_size(cfg)
    fill_model(cfg, classes, size)
    settings = plain(cfg.model)
    with config_errors("model"), torch.random.fork_rng([]):
        torch.manual_seed(0)
        model = build_detector(settings)
        model.init_weights()
        # Without real batch statistics, activations fade into denormal numbers, which CPUs are slow at.
        torch.optim.swa_utils.update_bn([model.data_preprocessor.normalise(_canvases())], model)
    card = ModelCard(config.stem, classes, Letterbox(size), model.suppression, DataSource())
    return Checkpoint(card, settings, model.state_dict(), 0)
