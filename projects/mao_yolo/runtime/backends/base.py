"""What every runtime offers to the `Detector`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np

from mao_yolo.core.card import ModelCard
from mao_yolo.core.suppression import Suppression

Candidates = tuple[np.ndarray, np.ndarray]
"""One canvas's xyxy boxes (N, 4) and their scores (N, classes): at least those that suppression keeps."""
_MOST_LANES = 8


class Backend(ABC):
    """Runs a network on canvases (H, W, 3) of uint8 BGR. Any thread may call it."""

    name: str
    card: ModelCard
    threads: int
    device = "cpu"
    dtype = "float32"
    batch = 1
    """How many canvases `run_many` should be given."""

    @property
    def lanes(self) -> int:
        """How many calls of `run_many` should be under way at once."""
        return min(self.threads, _MOST_LANES)

    @abstractmethod
    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        """With the least delay, on all threads."""

    @abstractmethod
    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        """With the most canvases a second, as one of `lanes` callers."""

    def describe(self) -> dict[str, Any]:
        """What a score or a timing must be read with."""
        return {"backend": self.name, "device": self.device, "dtype": self.dtype, "threads": self.threads}


class GraphBackend(Backend):
    """A runtime for exported graphs. Whole frames on separate cores beat one frame shared between them."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._sessions: dict[int, Any] = {}
        self._lock = Lock()

    @abstractmethod
    def _open(self, lanes: int) -> Any:
        """The graph, made ready for that many callers at once."""

    @abstractmethod
    def _infer(self, session: Any, canvas: np.ndarray, score_thr: np.ndarray) -> Candidates: ...

    def _run(self, lanes: int, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        with self._lock:
            if lanes not in self._sessions:
                self._sessions[lanes] = self._open(lanes)
        return self._infer(self._sessions[lanes], canvas[None], np.array(suppression.score_thr, np.float32))

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        return self._run(1, canvas, suppression)

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        return [self._run(self.lanes, canvas, suppression) for canvas in canvases]
