"""What every runtime offers to the `Detector`."""

from abc import ABC, abstractmethod

import numpy as np

Candidates = tuple[np.ndarray, np.ndarray]
"""One canvas's xyxy boxes (N, 4) and their scores (N, classes), before suppression."""


class Backend(ABC):
    name: str
    threads: int
    device = "cpu"
    dtype = "float32"

    @abstractmethod
    def __call__(self, canvas: np.ndarray, score_thr: float) -> Candidates:
        """At least the candidates with a score above the threshold, on a canvas (H, W, 3) of uint8 BGR."""

    def describe(self) -> dict[str, str | int]:
        """What a score or a timing must be read with."""
        return {
            "backend": self.name,
            "device": self.device,
            "dtype": self.dtype,
            "threads": self.threads,
        }
