"""An ONNX graph that can be edited node by node."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper


def attributes(node: NodeProto) -> dict[str, Any]:
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}


class Graph:
    """Values are referred to by name. A new node comes after those that the current pass has visited."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self._model, self._numbers = model, count()
        self.nodes = list(model.graph.node)
        self.constants = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
        self.producers = {name: node for node in self.nodes for name in node.output}
        for node in self.nodes:  # torch stores some constants as nodes, and equal ones behind an Identity
            if node.op_type == "Constant":
                self.constants[node.output[0]] = numpy_helper.to_array(attributes(node)["value"])
            elif node.op_type == "Identity" and node.input[0] in self.constants:
                self.constants[node.output[0]] = self.constants[node.input[0]]
        self.nodes = [node for node in self.nodes if node.output[0] not in self.constants]
        inferred = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
        self.shapes = {
            each.name: [side.dim_value for side in each.type.tensor_type.shape.dim]
            for each in (*inferred.input, *inferred.value_info)
        }
        """Each value's shape, with 0 for a dimension that is not known."""

    def producer(self, value: str, op_type: str) -> NodeProto | None:
        node = self.producers.get(value)
        return node if node is not None and node.op_type == op_type else None

    def add(self, op_type: str, *inputs: str | np.ndarray, **settings: Any) -> str:
        """Append a node, and return its output. Arrays among the inputs become constants."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"{op_type}.{next(self._numbers)}"
        self.producers[name] = helper.make_node(op_type, names, [name], name, **settings)
        self.nodes.append(self.producers[name])
        return name

    def rename(self, added: str, name: str) -> None:
        """Make a value that was just added the one that later nodes know by `name`."""
        self.producers[added].output[0] = name
        self.producers[name] = self.producers.pop(added)

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant.{next(self._numbers)}"
        self.constants[name] = array
        return name

    def weights(self, conv: NodeProto) -> tuple[np.ndarray, list[np.ndarray]]:
        """Return a convolution's kernel, and its bias in a list that is empty if it has none."""
        kernel, *bias = (self.constants[name] for name in conv.input[1:])
        return kernel, bias

    def rewrite(self, rule: Callable[["Graph", NodeProto], str | None]) -> None:
        """Offer each node to a rule, which may `add` nodes and return the new value that replaces it."""
        waiting, self.nodes = self.nodes, []
        for node in waiting:
            if (new := rule(self, node)) is None:
                self.nodes.append(node)
            else:
                self.rename(new, node.output[0])

    def finished(self, inputs: Sequence[onnx.ValueInfoProto]) -> onnx.ModelProto:
        """Return the model with those inputs, without the nodes and constants that no output needs."""
        outputs = self._model.graph.output
        needed, kept = {each.name for each in outputs}, []
        for node in reversed(self.nodes):
            if needed.intersection(node.output):
                needed.update(node.input)
                kept.append(node)
        constants = [numpy_helper.from_array(a, name) for name, a in self.constants.items() if name in needed]
        graph = helper.make_graph(kept[::-1], "detector", inputs, outputs, constants)
        return helper.make_model(
            graph, opset_imports=self._model.opset_import, ir_version=self._model.ir_version
        )
