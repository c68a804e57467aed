"""Rules for `Graph.rewrite` that leave the result as it is and take less time."""

import numpy as np
from onnx import NodeProto, TensorProto

from mao_yolo.export.graph import Graph, attributes

_TO_CHANNELS_FIRST = [0, 3, 1, 2]


def _plain_conv(graph: Graph, node: NodeProto) -> bool:
    """Say whether a node has constant weights, one group and no dilation."""
    settings = attributes(node)
    constant = all(name in graph.constants for name in node.input[1:])
    return constant and settings.get("group", 1) == 1 and settings.get("dilations", [1, 1]) == [1, 1]


def take_bytes(graph: Graph, normalised: str, canvas: str, mean: np.ndarray, std: np.ndarray) -> None:
    """Feed the graph from a canvas (1, H, W, 3) of uint8 BGR in place of its normalised RGB input.

    The colour order and `std` go into the first convolution's weights. `mean` cannot, because that
    convolution pads with zeros. A stem with an even stride reads two neighbouring pixels as one of six
    channels, which costs no copy and fills the vector registers better.
    """
    width = graph.shapes[normalised][3]  # 0 if it is free, and then a multiple of the stride
    to_rgb = (np.eye(3)[::-1] / std[:, None]).astype(np.float32)
    waiting, graph.nodes = graph.nodes, []
    pixels = graph.add("Cast", canvas, to=TensorProto.FLOAT)
    if mean.any():
        pixels = graph.add("Sub", pixels, mean[::-1])
    planes = graph.add("Transpose", pixels, perm=_TO_CHANNELS_FIRST)
    graph.rename(graph.add("Conv", planes, to_rgb[..., None, None], kernel_shape=[1, 1]), normalised)
    graph.nodes += waiting

    def fold(graph: Graph, node: NodeProto) -> str | None:
        if node.op_type != "Conv" or node.input[0] != normalised or not _plain_conv(graph, node):
            return None
        (kernel, bias), settings = graph.weights(node), attributes(node)
        kernel = np.einsum("oiyx,ij->ojyx", kernel, to_rgb)
        (down, across), (top, left, bottom, right) = settings["strides"], settings["pads"]
        outputs, _, rows, columns = kernel.shape
        if any(number % 2 for number in (width, across, columns, left, right)):
            return graph.add("Conv", planes, kernel, *bias, **settings)
        pairs = graph.add("Reshape", pixels, np.array([1, 0, -1, 6]))
        kernel = kernel.reshape(outputs, 3, rows, -1, 2).transpose(0, 4, 1, 2, 3)
        return graph.add(
            "Conv",
            graph.add("Transpose", pairs, perm=_TO_CHANNELS_FIRST),
            kernel.reshape(outputs, 6, rows, -1),
            *bias,
            kernel_shape=[rows, columns // 2],
            strides=[down, across // 2],
            pads=[top, left // 2, bottom, right // 2],
        )

    graph.rewrite(fold)


def convolve_before_upsampling(graph: Graph, node: NodeProto) -> str | None:
    """A 1x1 convolution of [upsampled coarse map, fine map] is the sum of one on each.

    The coarse map's can then run before the upsampling, on a quarter of the pixels.
    """
    pointwise = {"kernel_shape": [1, 1], "strides": [1, 1], "pads": [0, 0, 0, 0]}
    if node.op_type != "Conv" or any(attributes(node).get(k) != v for k, v in pointwise.items()):
        return None
    joined = graph.producer(node.input[0], "Concat")
    if joined is None or len(joined.input) != 2 or attributes(joined)["axis"] != 1:
        return None
    resize = graph.producer(joined.input[0], "Resize")
    if resize is None or not _plain_conv(graph, node):
        return None
    if not (width := graph.shapes.get(resize.input[0], [0, 0])[1]):
        return None
    kernel, bias = graph.weights(node)
    coarse = graph.add("Conv", resize.input[0], kernel[:, :width], **pointwise)
    upsampled = graph.add("Resize", coarse, *resize.input[1:], **attributes(resize))
    fine = graph.add("Conv", joined.input[1], kernel[:, width:], *bias, **pointwise)
    return graph.add("Add", fine, upsampled)
