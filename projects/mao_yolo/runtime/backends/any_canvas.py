"""A checkpoint on whichever canvas an image needs."""

from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.resampling import size_of
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.runtime.backends.base import Backend


class AnyCanvasBackend(Backend):
    """Acts as the backend for the trained canvas, and opens one more for each other size as it is needed."""

    def __init__(self, trained: Backend, open_for: Callable[[Size], Backend]) -> None:
        self.name, self.card, self.threads = trained.name, trained.card, trained.threads
        self.device, self.dtype, self.batch_size = trained.device, trained.dtype, trained.batch_size
        self.trained, self._open_for, self._lock = trained, open_for, Lock()
        self._backends = {trained.card.mapping.canvas_wh: trained}

    @property
    def workers(self) -> int:
        return self.trained.workers

    @property
    def any_canvas(self) -> bool:
        return True

    def _backend(self, canvas_wh: Size) -> Backend:
        if canvas_wh not in self._backends:
            with self._lock:
                if canvas_wh not in self._backends:
                    self._backends[canvas_wh] = self._open_for(canvas_wh)
        return self._backends[canvas_wh]

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        return self._backend(size_of(canvas)).run(canvas, suppression)

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        return self._backend(size_of(canvases[0])).run_many(canvases, suppression)
