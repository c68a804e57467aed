"""The one predictor."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import size_of
from mao_yolo.core.suppression import Suppression


class Detector:
    """Finds objects with a checkpoint."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        device: str | None = None,
        *,
        score: float = 0.25,
        size: Size | None = None,
    ) -> None:
        from mao_yolo.engine.checkpoint import Checkpoint
        from mao_yolo.inference.backends.pytorch import TorchBackend

        checkpoint = Checkpoint.load(Path(path))
        self.card, self.backend = checkpoint.card, TorchBackend(checkpoint.build_model(), device)
        if size:
            self.card = replace(self.card, mapping=self.card.mapping.resized(size))
        self.suppression = replace(self.card.suppression, score_thr=score, multi_label=False)

    def __call__(
        self, image: str | os.PathLike[str] | np.ndarray, suppression: Suppression | None = None
    ) -> Detections:
        pixels = image if isinstance(image, np.ndarray) else read_image(Path(image))
        suppression = suppression or self.suppression
        candidates = self.backend(self.card.mapping.draw(pixels), suppression.score_thr)
        found = Detections(*suppression(*candidates), self.card.classes)
        return self.card.mapping.restore(found, size_of(pixels))
