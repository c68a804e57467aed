"""Post-training INT8 quantisation, with NNCF."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx

from mao_yolo.core.model_files import INPUTS
from mao_yolo.export.libraries import require


class _Step(NamedTuple):
    name: str
    kind: str
    inputs: Sequence[Any]
    outputs: Sequence[Any]


def _steps(model: Any) -> list[_Step]:
    if isinstance(model, onnx.ModelProto):
        return [_Step(node.name, node.op_type, node.input, node.output) for node in model.graph.node]
    return [
        _Step(
            node.get_friendly_name(),
            node.get_type_name(),
            [value.get_node().get_name() for value in node.input_values()],
            [node.get_name()],
        )
        for node in model.get_ordered_ops()
    ]


def _decoding(steps: list[_Step]) -> list[str]:
    """Name the operations that no convolution follows."""
    feeds_convolution: set[Any] = set()
    names = []
    for step in reversed(steps):
        if step.kind in ("Conv", "Convolution") or feeds_convolution.intersection(step.outputs):
            feeds_convolution.update(step.inputs)
        else:
            names.append(step.name)
    return names


def _gates(steps: list[_Step]) -> list[str]:
    """Name attention's operations, from a pooling or a matrix product to the next multiplication."""
    within: set[Any] = set()
    names = []
    for step in steps:
        if step.kind.startswith(("Reduce", "Gemm", "MatMul")) or within.intersection(step.inputs):
            names.append(step.name)
            if step.kind not in ("Mul", "Multiply"):
                within.update(step.outputs)
    return names


def quantise(model: Any, canvases: Iterable[np.ndarray]) -> Any:
    """Return the ONNX or OpenVINO model with 8-bit convolutions, whose ranges are measured on the canvases.

    Decoding stays in float: pixels and scores cannot share one 8-bit scale. So do attention's gates,
    which cost little, and whose rounding would shift whole channels.
    """
    logging.getLogger("torch.utils.cpp_extension").setLevel(logging.ERROR)  # NNCF has it look for CUDA
    nncf = require("nncf")
    nncf.set_log_level(logging.ERROR)
    samples = [dict(zip(INPUTS, (each[None], np.array(0.5, np.float32)), strict=True)) for each in canvases]
    steps = _steps(model)
    return nncf.quantize(
        model,
        nncf.Dataset(samples),
        subset_size=len(samples),
        preset=nncf.QuantizationPreset.MIXED,  # SiLU's range is lopsided
        ignored_scope=nncf.IgnoredScope(names=[*_decoding(steps), *_gates(steps)], validate=False),
    )
