"""A stock MMYOLO or MMDetection model, behind its own test pipeline."""

from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
from mmengine import Config

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.mapping import CanvasMapping, Placement
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.engine.config import config_name
from mao_yolo.engine.hardware import pick_device
from mao_yolo.engine.stock import suppression_of
from mao_yolo.engine.stock_model import StockModel
from mao_yolo.runtime.backends.base import Backend, BackendOptions


@dataclass(frozen=True)
class _WholeImage(CanvasMapping):
    """Hands an image on as it is. `canvas_wh` is only the size that the model's pipeline aims for."""

    def place(self, image_wh: Size) -> Placement:
        return Placement(image_wh, image_wh, image_wh)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "stock", "canvas_wh": list(self.canvas_wh)}


class StockBackend(Backend):
    """Runs in torch, in float32, one image at a time."""

    name = "torch"

    def __init__(self, path: Path, cfg: Config, options: BackendOptions) -> None:
        if options.threads:
            torch.set_num_threads(options.threads)
        self.device, self.threads, self._lock = (
            str(pick_device(options.device)),
            torch.get_num_threads(),
            Lock(),
        )
        self._model = model = StockModel(cfg, path, self.device, options.size_wh)
        self.card = ModelCard(
            config_name(cfg), model.classes, _WholeImage(model.size), suppression_of(cfg), model.source
        )

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        with self._lock:
            boxes, scores, labels = self._model(canvas, suppression.max_per_img)
        return boxes, (labels[:, None] == np.arange(len(self.card.classes))) * scores[:, None]
