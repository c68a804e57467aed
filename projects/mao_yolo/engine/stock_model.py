"""A stock config with its checkpoint: predicting with it, and testing it on the config's own data."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from mmdet.utils import get_test_pipeline_cfg
from mmengine import Config, DefaultScope
from mmengine.dataset import Compose, pseudo_collate

from mao_yolo.compat.checkpoints import load_file
from mao_yolo.core.boxes import Size
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError
from mao_yolo.engine import keys, stock
from mao_yolo.engine.config import build_model, config_errors, config_name, load_config
from mao_yolo.engine.hooks.history import scores_of
from mao_yolo.engine.runner import QuietRunner, naming_the_model


def _read(path: Path) -> dict[str, Any]:
    content = load_file(path)
    if not isinstance(content, dict):
        raise UserError(f"{path} is not an OpenMMLab checkpoint.")
    return content if "state_dict" in content else {"state_dict": content}


def _as_trained(cfg: Config, content: Mapping[str, Any], size: Size | None) -> tuple[Config, tuple[str, ...]]:
    """Return a copy of the config with the checkpoint's classes and size, which flags may have changed."""
    cfg, meta = load_config(cfg), content.get("meta", {})
    classes = (meta.get("dataset_meta") or meta).get("classes") or meta.get("CLASSES")
    if content.get("data", {}).get("root"):
        stock.set_class_count(cfg, len(classes))
    cfg.size = size or cfg.size or content.get("size")
    if cfg.size:
        stock.rescale_size(cfg)
    return cfg, tuple(classes or stock.dataset_classes(cfg, "test_dataloader"))


def _load_weights(model: torch.nn.Module, cfg: Config, content: Mapping[str, Any]) -> None:
    """mmengine only warns of weights that do not fit, and the model then finds nothing."""
    tensors = {name.removeprefix("module."): tensor for name, tensor in content["state_dict"].items()}
    shapes = {name: getattr(tensor, "shape", None) for name, tensor in tensors.items()}
    if unfit := [name for name, tensor in model.named_parameters() if shapes.get(name) != tensor.shape]:
        raise UserError(
            f"The checkpoint is not one of {config_name(cfg)}: {len(unfit)} of that model's parameters are "
            f"missing from it or have another shape, such as {unfit[0]}."
        )
    model.load_state_dict(tensors, strict=False)


class StockModel:
    """Calling it on a BGR image returns up to `cap` boxes in its pixels, with scores and class ids."""

    def __init__(self, cfg: Config, path: Path, device: str, size: Size | None = None) -> None:
        self.cfg, self.classes = _as_trained(cfg, content := _read(path), size)
        self.size, self.source = stock.nominal_size(self.cfg), DataSource(**content.get("data", {}))
        self._model = build_model(self.cfg)
        _load_weights(self._model, self.cfg, content)
        self._model.to(device).eval()
        _, *steps = get_test_pipeline_cfg(self.cfg)
        with config_errors("test_dataloader"), DefaultScope.overwrite_default_scope(self.cfg.default_scope):
            self._pipeline = Compose([{"type": "mmdet.LoadImageFromNDArray"}, *steps])

    @torch.no_grad()
    def __call__(self, image: np.ndarray, cap: int) -> list[np.ndarray]:
        stock.set_box_cap(getattr(self._model, "bbox_head", self._model).test_cfg, cap)
        with naming_the_model(self.cfg):
            (sample,) = self._model.test_step(pseudo_collate([self._pipeline({"img": image, "img_id": 0})]))
        return [sample.pred_instances[key].numpy(force=True) for key in ("bboxes", "scores", "labels")]


def test_on_own_data(cfg: Config, path: Path, size: Size | None) -> dict[str, Any]:
    """Run the config's own test loop and evaluator, and return their numbers."""
    cfg, _ = _as_trained(cfg, content := _read(path), size)
    _load_weights(build_model(cfg), cfg, content)
    keys.choose_workers(cfg)
    with TemporaryDirectory() as folder, naming_the_model(cfg):
        cfg.work_dir, cfg.load_from, cfg.resume = folder, str(path), False
        with closing(QuietRunner.from_resolved(cfg)) as runner:
            with config_errors("test_dataloader` or `test_evaluator"):
                _ = runner.test_loop
            return scores_of(runner.test())
