"""Exported graphs in OpenVINO, on the CPU."""

import platform
import threading
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.errors import UserError
from mao_yolo.core.model_files import METADATA_KEY, ExportMetadata, export_files, model_kind
from mao_yolo.core.suppression import Candidates
from mao_yolo.export.libraries import openvino_core
from mao_yolo.export.silu import use_rational_silu
from mao_yolo.export.winograd import use_winograd
from mao_yolo.runtime.backends.base import BackendOptions, GraphBackend

_RT_INFO_PATH = ["framework", METADATA_KEY]
"""Where OpenVINO keeps ONNX's metadata, in its own files too."""


class OpenVINOBackend(GraphBackend):
    name = "openvino"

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
        asked = options.half and self.dtype == "float32"
        if asked and "BF16" in self._core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
            self.dtype = "bfloat16"  # OpenVINO keeps the decoding in float32
        on_x86 = platform.machine().lower() in ("x86_64", "amd64")
        self._tune = options.tune and self.dtype == "float32" and on_x86

    def _open(self, workers: int) -> tuple[Any, threading.local]:
        model = self._model.clone()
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
