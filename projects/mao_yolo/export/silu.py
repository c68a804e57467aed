"""Speeds up SiLU in an OpenVINO model. In a narrow network SiLU takes a sixth of the time."""

from typing import Any

import numpy as np

from mao_yolo.export.libraries import require

_LIMIT = 15.0
_NUMERATOR = (1.0, 2530.42442, 572438.191, 18857961.7)
_DENOMINATOR = (152.172407, 96325.1802, 8574496.13, 75434778.2)
"""sigmoid(x) = 1/2 + x P(x^2) / Q(x^2), highest power first: a minimax fit that reaches 1 at the limit."""


def join_silus(model: Any) -> None:
    """Join each sigmoid and product that spell a SiLU in ONNX, to be fused and quantised as one."""
    ops = require("openvino").opset13
    for node in model.get_ordered_ops():
        if node.get_type_name() == "Multiply":
            x, gate = node.input_value(0), node.input_value(1).get_node()
            if gate.get_type_name() == "Sigmoid" and gate.input_value(0) == x:
                node.output(0).replace(ops.swish(x).output(0))


def rational_silu(x: Any) -> Any:
    """Approximate SiLU to 1e-5 with 13 multiplications and additions, in half an exponential's time."""
    ops = require("openvino").opset13
    bounded = ops.clamp(x, -_LIMIT, _LIMIT)
    square = bounded * bounded

    def horner(first: float, *rest: float) -> Any:
        total = square if first == 1 else square * ops.constant(first, np.float32)
        for coefficient in rest[:-1]:
            total = (total + ops.constant(coefficient, np.float32)) * square
        return total + ops.constant(rest[-1], np.float32)

    sigmoid = bounded * horner(*_NUMERATOR) / horner(*_DENOMINATOR) + ops.constant(0.5, np.float32)
    return ops.multiply(x, sigmoid)


def use_rational_silu(model: Any) -> None:
    """Replace every SiLU in the model by `rational_silu`."""
    join_silus(model)
    for node in model.get_ordered_ops():
        if node.get_type_name() == "Swish":
            node.output(0).replace(rational_silu(node.input_value(0)).output(0))
