"""The network in torch."""

import numpy as np
import torch

from mao_yolo.engine.hardware import pick_device
from mao_yolo.inference.backends.base import Backend, Candidates
from mao_yolo.models import CanvasDetector


class TorchBackend(Backend):
    name = "torch"

    def __init__(self, model: CanvasDetector, device: str | None) -> None:
        self.device, self.threads = str(pick_device(device)), torch.get_num_threads()
        self._model = model.to(self.device).eval()

    @torch.inference_mode()
    def __call__(self, canvas: np.ndarray, score_thr: float) -> Candidates:
        inputs = self._model.data_preprocessor.normalise(torch.from_numpy(canvas[None]).to(self.device))
        return self._model.candidates(inputs, score_thr)[0]
