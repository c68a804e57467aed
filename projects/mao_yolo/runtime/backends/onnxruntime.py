"""Exported graphs in ONNX Runtime, on the CPU."""

from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.model_files import CANVAS_AXES, INPUTS, METADATA_KEY, OUTPUTS, ExportMetadata
from mao_yolo.core.suppression import Candidates
from mao_yolo.export.libraries import require
from mao_yolo.runtime.backends.base import BackendOptions, GraphBackend

_ERRORS_ONLY = 3


class ONNXRuntimeBackend(GraphBackend):
    name = "onnxruntime"

    def __init__(self, path: Path, options: BackendOptions) -> None:
        super().__init__(options.threads)
        self._runtime, self._model = require("onnxruntime"), path.read_bytes()
        try:
            session = self._open(1)
        except Exception as error:  # its own errors have no narrower base
            raise UserError(f"{path} is cut off, damaged or not a model that ONNX Runtime reads.") from error
        metadata = ExportMetadata.from_json(
            session.get_modelmeta().custom_metadata_map.get(METADATA_KEY), path
        )
        self.card, self.dtype = metadata.card, metadata.dtype
        if not self.card.mapping.any_canvas:
            self._sessions[1, self.card.mapping.canvas_wh] = session

    def _open(self, workers: int, canvas_wh: Size | None = None) -> Any:
        options = self._runtime.SessionOptions()
        for name, side in zip(CANVAS_AXES, (canvas_wh or ())[::-1], strict=False):
            options.add_free_dimension_override_by_name(name, side)
        options.log_severity_level = _ERRORS_ONLY
        options.intra_op_num_threads = self.threads - workers + 1  # each caller works too
        # Its threads would go on spinning after a frame, on the cores that decode the next.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        return self._runtime.InferenceSession(self._model, options, ["CPUExecutionProvider"])

    def _infer(self, session: Any, canvases: np.ndarray, score_thr: np.ndarray) -> Candidates:
        boxes, scores = session.run(OUTPUTS, dict(zip(INPUTS, (canvases, score_thr), strict=True)))
        return boxes, scores
