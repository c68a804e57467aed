"""Exported graphs in OpenVINO, on the CPU."""

import platform
import threading
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.errors import UserError
from mao_yolo.export.runtimes import openvino_core
from mao_yolo.export.silu import use_rational_silu
from mao_yolo.export.stored import KEY, Description, files_of, kind_of
from mao_yolo.export.winograd import use_winograd
from mao_yolo.runtime.backends.base import Candidates, GraphBackend

_PLACE = ["framework", KEY]
"""Where OpenVINO keeps ONNX's metadata, in its own files too."""


class OpenVINOBackend(GraphBackend):
    name = "openvino"

    def __init__(self, path: Path, threads: int, tune: bool, half: bool) -> None:
        super().__init__(threads)
        self._core, files = openvino_core(), files_of(path, kind_of(path))
        try:
            self._model = self._core.read_model(*(file.read_bytes() for file in files))
        except RuntimeError as error:
            raise UserError(f"{path} is cut off, damaged or not a model that OpenVINO reads.") from error
        text = self._model.get_rt_info(_PLACE).astype(str) if self._model.has_rt_info(_PLACE) else None
        description = Description.from_json(text, path)
        self.card, self.dtype = description.card, description.dtype
        if self.dtype == "int8" and len(files) == 1:  # its 8-bit kernels give wrong results for these
            raise UserError(f"{path} is INT8 for ONNX Runtime. For OpenVINO, export with --format openvino.")
        asked = half and self.dtype == "float32"
        if asked and "BF16" in self._core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
            self.dtype = "bfloat16"  # OpenVINO keeps the decoding in float32
        self._tune = tune and self.dtype == "float32" and platform.machine().lower() in ("x86_64", "amd64")

    def _open(self, lanes: int) -> tuple[Any, threading.local]:
        model = self._model.clone()
        if self._tune:
            use_rational_silu(model)
            if self.threads == lanes:  # its many small steps are not worth sharing between threads
                use_winograd(model)
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if self.dtype == "bfloat16" else "f32",  # never its own choice
            "INFERENCE_NUM_THREADS": self.threads,
            "NUM_STREAMS": lanes,
            "ENABLE_CPU_PINNING": False,  # two processes would pin themselves to the same cores
        }
        return self._core.compile_model(model, "CPU", settings), threading.local()

    def _infer(self, session: Any, canvas: np.ndarray, score_thr: np.ndarray) -> Candidates:
        compiled, own = session
        if not hasattr(own, "request"):
            own.request = compiled.create_infer_request()
        boxes, scores = own.request.infer([canvas, score_thr], share_inputs=True).to_tuple()
        return boxes, scores
