"""Converts a model to the two export formats and writes them. OpenVINO's is made from ONNX's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from mao_yolo.core.errors import UserError
from mao_yolo.core.model_files import CANVAS_AXES, INPUTS, METADATA_KEY, ExportMetadata, export_files, seal
from mao_yolo.export.errors import ConversionError
from mao_yolo.export.graph import Graph
from mao_yolo.export.libraries import openvino_core, require
from mao_yolo.export.quantise import quantise
from mao_yolo.export.rewrites import convolve_before_upsampling, take_bytes
from mao_yolo.export.silu import join_silus
from mao_yolo.export.trace import NORMALISED, trace
from mao_yolo.models import CanvasDetector


def to_onnx(model: CanvasDetector, metadata: ExportMetadata) -> onnx.ModelProto:
    """Return the float32 graph from a canvas (1, H, W, 3) of uint8 BGR and a threshold to candidates."""
    mapping = metadata.card.mapping
    sides = CANVAS_AXES if mapping.any_canvas else mapping.canvas_wh[::-1]
    graph = Graph(onnx.load_from_string(trace(model, mapping.canvas_wh, mapping.any_canvas)))
    mean, std = (
        each.flatten().numpy() for each in (model.data_preprocessor.mean, model.data_preprocessor.std)
    )
    take_bytes(graph, NORMALISED, INPUTS[0], mean, std)
    if metadata.dtype == "float32":  # in INT8 the two halves of the sum would each be rounded
        graph.rewrite(convolve_before_upsampling)
    canvas = helper.make_tensor_value_info(INPUTS[0], TensorProto.UINT8, [1, *sides, 3])
    exported = graph.finished([canvas, helper.make_tensor_value_info(INPUTS[1], TensorProto.FLOAT, [])])
    helper.set_model_props(exported, {METADATA_KEY: metadata.to_json()})
    return exported


def to_openvino(exported: onnx.ModelProto) -> Any:
    """Return the same graph and metadata as an `openvino.Model`."""
    model = openvino_core().read_model(exported.SerializeToString())

    from openvino.passes import ConstantFolding

    ConstantFolding().run_on_model(model)  # NNCF corrects only the biases that are constants
    join_silus(model)
    return model


def convert(model: CanvasDetector, metadata: ExportMetadata, kind: str) -> Any:
    """Return the model as `onnx` or `openvino`, in memory and in float32, or raise a `ConversionError`."""
    try:
        graph = to_onnx(model, metadata)
        return graph if kind == "onnx" else to_openvino(graph)
    except RuntimeError as error:
        raise ConversionError(f"{metadata.card.name} cannot be exported: {error}") from error


def write_export(
    model: CanvasDetector,
    metadata: ExportMetadata,
    kind: str,
    path: Path,
    canvases: Iterable[np.ndarray] = (),
) -> None:
    """Write an export that names no local path. An INT8 one is calibrated on the canvases."""
    graph = convert(model, metadata.without_paths(), kind)
    if metadata.dtype == "int8":
        graph = quantise(graph, canvases)
    if kind == "onnx":
        path.write_bytes(graph.SerializeToString())
    else:
        try:
            require("openvino").save_model(graph, export_files(path, kind)[0], compress_to_fp16=False)
        except RuntimeError as error:
            reason = str(error).strip().splitlines()[-1]
            raise UserError(f"OpenVINO could not write the export; is the disk full? ({reason})") from error
    seal(path, kind)


@contextmanager
def staged_export(path: Path, kind: str) -> Iterator[Path]:
    """Yield a temporary path for an export, whose files move to `path` only if the block raises nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
        yield (draft := Path(folder, path.name or "model"))
        for written, final in zip(export_files(draft, kind), export_files(path, kind), strict=True):
            final.parent.mkdir(exist_ok=True)
            written.replace(final)
