"""The two exported forms. OpenVINO's is made from ONNX's."""

from pathlib import Path
from typing import Any

import onnx
from onnx import TensorProto, helper

from mao_yolo.export.graph import Graph
from mao_yolo.export.network import NORMALISED, trace
from mao_yolo.export.rewrites import convolve_before_enlarging, take_bytes
from mao_yolo.export.runtimes import openvino_core, require
from mao_yolo.export.silu import join_silus
from mao_yolo.export.stored import INPUTS, KEY, Description, files_of
from mao_yolo.models import CanvasDetector


def to_onnx(model: CanvasDetector, description: Description) -> onnx.ModelProto:
    """From a canvas (1, H, W, 3) of uint8 BGR and a threshold to candidates, still in float32."""
    width, height = canvas_wh = description.card.mapping.canvas_wh
    graph = Graph(onnx.load_from_string(trace(model, canvas_wh)))
    mean, std = (
        each.flatten().numpy() for each in (model.data_preprocessor.mean, model.data_preprocessor.std)
    )
    take_bytes(graph, NORMALISED, INPUTS[0], mean, std)
    if description.dtype == "float32":  # in INT8 the two halves of the sum would each be rounded
        graph.rewrite(convolve_before_enlarging)
    canvas = helper.make_tensor_value_info(INPUTS[0], TensorProto.UINT8, [1, height, width, 3])
    exported = graph.finished([canvas, helper.make_tensor_value_info(INPUTS[1], TensorProto.FLOAT, [])])
    helper.set_model_props(exported, {KEY: description.to_json()})
    return exported


def to_openvino(exported: onnx.ModelProto) -> Any:
    """The same graph and description as an `openvino.Model`."""
    model = openvino_core().read_model(exported.SerializeToString())

    from openvino.passes import ConstantFolding

    ConstantFolding().run_on_model(model)  # NNCF corrects only the biases that are constants
    join_silus(model)
    return model


def save(exported: Any, path: Path) -> None:
    """Write what `to_onnx` or `to_openvino` gave."""
    if isinstance(exported, onnx.ModelProto):
        path.write_bytes(exported.SerializeToString())
    else:
        require("openvino").save_model(exported, files_of(path, "openvino")[0], compress_to_fp16=False)
