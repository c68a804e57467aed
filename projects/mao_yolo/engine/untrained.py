"""A config as a checkpoint with random weights, for timing an architecture without data."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from mmengine import Config

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import CanvasMapping, Letterbox
from mao_yolo.data.synthetic import scene
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import config_errors, is_stock, load_config, plain
from mao_yolo.engine.fitting import canvas_size, classes_without_data, fill_model, fit_mapping
from mao_yolo.models import build_detector


def _canvases() -> torch.Tensor:
    """Two scenes, and the extremes: noise, black and white."""
    rng, shape = np.random.default_rng(0), (160, 256, 3)
    scenes = [scene(shape[1::-1], rng)[0] for _ in range(2)]
    extremes = [rng.integers(0, 256, shape, np.uint8), *(np.full(shape, grey, np.uint8) for grey in (0, 255))]
    return torch.from_numpy(np.stack(scenes + extremes))


def mapping_without_data(cfg: Config) -> CanvasMapping:
    """Fit a focus, if the config has one, to a road camera whose small objects lie along the horizon."""
    if not cfg.focus.get("strength"):
        return Letterbox(canvas_size(cfg))
    size_wh = (1242, 375) if cfg.data.get("preset") == "kitti" else (1280, 720)
    rng, count = np.random.default_rng(0), 400
    centres = rng.normal((0.5, 0.5), (0.15, 0.04), (count, 2)).clip(0.1, 0.9) * size_wh
    halves = rng.uniform(0.02, 0.08, (count, 1)) * size_wh[1]
    boxes = np.hstack([centres - halves, centres + halves])
    frame = Annotation("road", None, size_wh, boxes, np.zeros(count, np.int64), ("object",) * count)
    return fit_mapping(cfg, Split("made up", ("object",), [frame]))[0]


def untrained(config: Path, overrides: Mapping[str, Any]) -> Checkpoint:
    """Build a checkpoint with seeded weights. Its classes are `model.num_classes` or else its preset's."""
    cfg = load_config(config, overrides)
    if is_stock(cfg):
        raise UserError(f"{config.stem} is a stock config. To time it, name one of its checkpoints after it.")
    classes, mapping = classes_without_data(cfg), mapping_without_data(cfg)
    fill_model(cfg, classes, mapping.canvas_wh)
    settings = plain(cfg.model)
    with config_errors("model"), torch.random.fork_rng([]):
        torch.manual_seed(0)
        model = build_detector(settings)
        model.init_weights()
        # Without real batch statistics, activations fade into denormal numbers, which CPUs are slow at.
        torch.optim.swa_utils.update_bn([model.data_preprocessor.normalise(_canvases())], model)
    card = ModelCard(config.stem, classes, mapping, model.suppression, DataSource())
    return Checkpoint(card, settings, model.state_dict(), 0)
