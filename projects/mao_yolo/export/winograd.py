"""Winograd's minimal filtering (Lavin & Gray, arXiv:1509.09308) for an OpenVINO model, down the rows.

Four rows of a 3x3 convolution take six 1x3 convolutions in place of twelve. The transforms are depthwise
convolutions, so everything stays in the runtime's channels-last kernels.
"""

from typing import Any

import numpy as np

from mao_yolo.export.libraries import require

_POINTS = (0, 1, -1, 2, -0.5)
_ROWS = (4, 3)
_LEAST_CHANNELS = 64
"""With fewer channels, the transforms cost more than they save."""


def transforms(rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return Toom-Cook's A, G and B, so that `A @ (G @ taps * (B @ signal))` gives `rows` filtered values."""

    def values(terms: int) -> np.ndarray:
        """Return the matrix from a polynomial's coefficients to its values at the points and at infinity."""
        return np.vstack([np.vander(_POINTS[: rows + 1], terms, increasing=True), np.eye(terms)[-1]])

    return values(rows).T, values(3), np.linalg.inv(values(rows + 2)).T


def _convolve(x: Any, kernel: np.ndarray, rows: int) -> Any:
    ops = require("openvino").opset13
    _, _, height, width = x.get_shape()
    to_output, to_kernel, to_input = transforms(rows)

    def mixed(x: Any, weights: np.ndarray, stride: int, padding: int) -> Any:
        """Take weighted sums of neighbouring rows."""
        each = np.tile(weights[:, None], (x.get_shape()[1], 1, 1, 1, 1)).astype(np.float32)
        return ops.group_convolution(x, each, [stride, 1], [padding, 0], [padding, 0], [1, 1])

    def interleaved(maps: list[Any]) -> Any:
        """Take the maps' rows in turn. Channels-last maps that lie side by side are in that order already."""
        pixels = ops.transpose(ops.concat(maps, 3), [0, 2, 3, 1])
        shape = [1, height // rows * len(maps), width, len(kernel)]
        return ops.transpose(ops.reshape(pixels, shape, False), [0, 3, 1, 2]).output(0)

    kernels = np.einsum("ny,oiyx->noix", to_kernel, kernel).astype(np.float32)[:, :, :, None]
    products = [
        ops.convolution(mixed(x, weights, rows, 1), own, [1, 1], [0, 1], [0, 1], [1, 1])
        for weights, own in zip(to_input, kernels, strict=True)
    ]
    stacked = interleaved(products)
    return interleaved([mixed(stacked, weights, rows + 2, 0) for weights in to_output])


def use_winograd(model: Any) -> None:
    """Rewrite the 3x3 convolutions of stride 1 that gain by it."""
    for node in model.get_ordered_ops():
        if node.get_type_name() != "Convolution" or node.get_output_partial_shape(0).is_dynamic:
            continue
        (x, weights), settings = node.input_values(), node.get_attributes()
        plain = all(settings[name] == [1, 1] for name in ("strides", "dilations", "pads_begin", "pads_end"))
        if not plain or weights.get_node().get_type_name() != "Constant":
            continue
        kernel, (batch, _, height, _) = weights.get_node().data, x.get_shape()
        rows = next((each for each in _ROWS if height % each == 0), None)
        if rows and batch == 1 and kernel.shape[2:] == (3, 3) and min(kernel.shape[:2]) >= _LEAST_CHANNELS:
            node.output(0).replace(_convolve(x, kernel, rows))
