"""Exported graphs in OpenVINO, on the CPU."""

import os
import platform
import threading
from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.model_files import INPUTS, METADATA_KEY, ExportMetadata, export_files, model_kind
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.export.libraries import openvino_core
from mao_yolo.export.silu import use_rational_silu
from mao_yolo.export.winograd import use_winograd
from mao_yolo.runtime.backends.base import BackendOptions, GraphBackend

_RT_INFO_PATH = ["framework", METADATA_KEY]
"""Where OpenVINO keeps ONNX's metadata, in its own files too."""


def _has_bfloat16(core: Any) -> bool:
    return "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")


class OpenVINOBackend(GraphBackend):
    name = "openvino"
    _process: ClassVar[int | None] = None
    """The process in which OpenVINO started its threads, which a forked child would wait for in vain."""

    def __init__(self, path: Path, options: BackendOptions) -> None:
        super().__init__(options.threads)
        self._core, files = openvino_core(), export_files(path, model_kind(path))
        try:
            self._model = self._core.read_model(*(file.read_bytes() for file in files))
        except RuntimeError as error:
            raise UserError(f"{path} is cut off, damaged or not a model that OpenVINO reads.") from error
        text = (
            self._model.get_rt_info(_RT_INFO_PATH).astype(str)
            if self._model.has_rt_info(_RT_INFO_PATH)
            else None
        )
        metadata = ExportMetadata.from_json(text, path)
        self.card, self.dtype = metadata.card, metadata.dtype
        if self.dtype == "int8" and len(files) == 1:  # its 8-bit kernels give wrong results for these
            raise UserError(f"{path} is INT8 for ONNX Runtime. For OpenVINO, export with --format openvino.")
        half = os.environ.get("MAO_YOLO_HALF") != "0" if options.half is None else options.half
        if half and self.dtype == "float32" and _has_bfloat16(self._core):
            self.dtype = "bfloat16"  # OpenVINO keeps the decoding in float32
        self._tunable = self.dtype == "float32" and platform.machine().lower() in ("x86_64", "amd64")
        self._tune = options.tune and self._tunable

    def variants(self) -> dict[str, Callable[[np.ndarray, Suppression], Candidates]]:
        """The graph is run as it is, and with all of its tuning, which a single thread always gets."""
        plain, tuned = copy(self), copy(self)
        plain._tune, plain._sessions = False, {} if self._tune else self._sessions
        tuned._tune, tuned._sessions, tuned.threads = True, {}, 1
        return {self.name: plain.run} | ({f"tuned {self.name}": tuned.run} if self._tunable else {})

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        if self._is_forked():  # only the session for single frames can work on its caller's thread
            return [self.run(canvas, suppression) for canvas in canvases]
        return super().run_many(canvases, suppression)

    def _is_forked(self) -> bool:
        return self._process not in (None, os.getpid())

    def _open(self, workers: int, canvas_wh: Size) -> tuple[Any, threading.local]:
        if self._is_forked():
            raise UserError(
                "OpenVINO cannot start in a process that was forked after its parent had used it. "
                'Start processes with multiprocessing.get_context("spawn"), or use backend="onnxruntime".'
            )
        OpenVINOBackend._process = os.getpid()
        model = self._model.clone()
        if self.card.mapping.any_canvas:
            model.reshape({INPUTS[0]: [1, *canvas_wh[::-1], 3]})
        if self._tune:
            use_rational_silu(model)
            if self.threads == workers:  # its many small steps are not worth sharing between threads
                use_winograd(model)
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if self.dtype == "bfloat16" else "f32",  # never its own choice
            "INFERENCE_NUM_THREADS": self.threads,
            "NUM_STREAMS": workers,
            "ENABLE_CPU_PINNING": False,  # two processes would pin themselves to the same cores
        }
        return self._core.compile_model(model, "CPU", settings), threading.local()

    def _infer(self, session: Any, canvases: np.ndarray, score_thr: np.ndarray) -> Candidates:
        compiled, own = session
        if not hasattr(own, "request"):
            own.request = compiled.create_infer_request()
        boxes, scores = own.request.infer([canvases, score_thr], share_inputs=True).to_tuple()
        return boxes, scores
