import io
import warnings

import numpy as np
import onnx
import pytest
import torch
from scipy.special import expit
from torch import nn

from mao_yolo.export.graph import Graph
from mao_yolo.export.libraries import require
from mao_yolo.export.rewrites import take_bytes
from mao_yolo.export.silu import rational_silu
from mao_yolo.export.winograd import transforms
from mao_yolo.models.preprocessor import CanvasPreprocessor


def test_the_rational_silu_is_within_its_stated_error():
    openvino = require("openvino")
    x = np.r_[np.linspace(-40, 40, 400_001), -1e4, 1e4].astype(np.float32)
    given = openvino.opset13.parameter(x.shape, np.float32)
    model = openvino.Model([rational_silu(given)], [given])
    (found,) = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(x).to_tuple()
    assert (np.abs(found - x * expit(x.astype(float))) <= 1e-5 + 2e-7 * np.abs(x)).all()


@pytest.mark.parametrize("rows", [3, 4])
def test_winograds_transforms_filter(rows):
    to_output, to_kernel, to_input = transforms(rows)
    signal, taps = np.random.default_rng(0).normal(size=rows + 2), np.array([2.0, -3, 5])
    np.testing.assert_allclose(
        to_output @ (to_kernel @ taps * (to_input @ signal)), np.correlate(signal, taps)
    )


@pytest.mark.parametrize(
    "stem",
    [
        nn.Conv2d(3, 4, 6, 2, 2),  # read in pairs
        nn.Conv2d(3, 4, 3, 2, 1, bias=False),
        nn.Conv2d(3, 6, 3, groups=3),  # nothing can be folded into these two
        nn.PixelUnshuffle(2),
    ],
)
def test_any_stem_can_take_bytes(stem):
    mean, std = np.float32([120, 110, 100]), np.float32([60, 50, 40])
    canvas = np.random.default_rng(0).integers(0, 256, (1, 8, 12, 3), np.uint8)
    inputs, traced = CanvasPreprocessor(mean, std).normalise(torch.from_numpy(canvas)), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(stem, (inputs,), traced, input_names=["x"], dynamo=False)
    graph = Graph(onnx.load_from_string(traced.getvalue()))
    take_bytes(graph, "x", "canvas", mean, std)
    model = graph.finished(
        [onnx.helper.make_tensor_value_info("canvas", onnx.TensorProto.UINT8, canvas.shape)]
    )
    onnx.checker.check_model(model, full_check=True)
    (found,) = (
        require("onnxruntime").InferenceSession(model.SerializeToString()).run(None, {"canvas": canvas})
    )
    np.testing.assert_allclose(found, stem(inputs).detach(), atol=1e-5)
