"""The interface between the `Detector` and the library that runs its network."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.resampling import size_of
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.core.threads import default_threads

_MOST_WORKERS = 8
_FIRST_INFERENCE = Lock()


@dataclass(frozen=True)
class BackendOptions:
    """The arguments of `Detector` that concern its backend. None stands for the backend's default."""

    device: str | None = None
    size_wh: Size | None = None
    threads: int | None = None
    half: bool | None = None
    tune: bool = True


class Backend(ABC):
    """Runs a network on canvases, which are (H, W, 3) uint8 BGR. Any thread may call it.

    A subclass sets `name` and `card`, and implements `run`.
    """

    name: str
    card: ModelCard
    threads = 1
    device = "cpu"
    dtype = "float32"
    """The type that it computes in."""
    batch_size = 1
    """How many canvases `run_many` should be given."""

    @property
    def workers(self) -> int:
        """How many threads should call `run_many` at once."""
        return min(self.threads, _MOST_WORKERS)

    @property
    def any_canvas(self) -> bool:
        """Whether it takes a canvas of any size that is a multiple of the stride."""
        return self.card.mapping.any_canvas

    @abstractmethod
    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        """Run one canvas with the lowest latency. Candidates that `suppression` drops may be left out."""

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        """Run a batch of one size with the highest throughput, as one of `workers` callers."""
        return [self.run(canvas, suppression) for canvas in canvases]

    def variants(self) -> dict[str, Callable[[np.ndarray, Suppression], Candidates]]:
        """Return a `run` for each form that the model may take in this library, by name, to be verified."""
        return {self.name: self.run}

    def describe(self) -> dict[str, Any]:
        """Return the settings that belong beside any score or timing."""
        return {"backend": self.name, "device": self.device, "dtype": self.dtype, "threads": self.threads}


class GraphBackend(Backend):
    """A backend for exported graphs.

    It keeps two sessions for each size of canvas: one shares a frame between all cores, and one gives each
    core a frame of its own, which has the higher throughput.
    """

    def __init__(self, threads: int | None) -> None:
        self.threads = threads or default_threads()
        self._sessions: dict[tuple[int, Size], Any] = {}

    @abstractmethod
    def _open(self, workers: int, canvas_wh: Size) -> Any:
        """Return a session that is set up for that many callers at once, and for that canvas."""

    @abstractmethod
    def _infer(self, session: Any, canvases: np.ndarray, score_thr: np.ndarray) -> Candidates:
        """Run the graph on a batch of one canvas."""

    def _run(self, workers: int, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        inputs = canvas[None], np.array(suppression.score_thr, np.float32)
        if (key := (workers, size_of(canvas))) not in self._sessions:
            # OpenVINO's bindings set up C++ statics on first use, and deadlock with Python's lock if two
            # threads do that together. So no other thread gets a session before one whole inference is over.
            with _FIRST_INFERENCE:
                if key not in self._sessions:
                    candidates = self._infer(session := self._open(*key), *inputs)
                    self._sessions[key] = session
                    return candidates
        return self._infer(self._sessions[key], *inputs)

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        return self._run(1, canvas, suppression)

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        return [self._run(self.workers, canvas, suppression) for canvas in canvases]
