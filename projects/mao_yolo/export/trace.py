"""Fuses a trained model's layers, and traces it to ONNX."""

import copy
import io
import warnings
from typing import Any

import torch
from mmcv.cnn import ConvModule
from mmyolo.models import RepVGGBlock
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from mao_yolo.core.boxes import Size
from mao_yolo.core.model_files import CANVAS_AXES, INPUTS, OUTPUTS
from mao_yolo.models import CanvasDetector
from mao_yolo.models.decoding import decode
from mao_yolo.models.heads.yolov5 import YOLOv5CanvasHead

NORMALISED = "normalised"
"""The trace's image input: (1, 3, H, W) float RGB."""
_OPSET = 18


def fused(model: CanvasDetector) -> CanvasDetector:
    """Return a copy with batch norms, and RepVGG's parallel branches, folded into the convolutions."""
    model = copy.deepcopy(model).eval()
    for block in [each for each in model.modules() if isinstance(each, RepVGGBlock)]:
        block.switch_to_deploy()
    for layer in [each for each in model.modules() if isinstance(each, ConvModule)]:
        if isinstance(layer.norm, nn.BatchNorm2d) and layer.order[:2] == ("conv", "norm"):
            layer.conv = fuse_conv_bn_eval(layer.conv, layer.norm, layer.conv.transposed)
            setattr(layer, layer.norm_name, nn.Identity())
    return model.to(memory_format=torch.channels_last)


class _Candidates(nn.Module):
    """Gives one image's boxes (M, 4) and scores (M, classes), except those below the threshold."""

    def __init__(self, model: CanvasDetector) -> None:
        super().__init__()
        self.model = model

    def forward(self, inputs: Tensor, score_thr: Tensor) -> tuple[Tensor, Tensor]:
        head, feats = self.model.bbox_head, self.model.extract_feat(inputs)
        if type(head) is YOLOv5CanvasHead:  # a subclass may decode in its own way
            return head.decode_above(feats, score_thr)
        boxes, scores = (each.flatten(0, 1) for each in decode(head, feats))
        kept = (scores.amax(1) >= score_thr).nonzero()[:, 0]
        return boxes.index_select(0, kept), scores.index_select(0, kept)


def _matrix_transpose(graph: Any, x: Any) -> Any:
    """Export `Tensor.mT`, which the exporter lacks."""
    *batch, rows, columns = range(x.type().dim())
    return graph.op("Transpose", x, perm_i=[*batch, columns, rows])


def trace(model: CanvasDetector, canvas_wh: Size, any_canvas: bool = False) -> bytes:
    """Return the model as ONNX, for one canvas at a time, of that size or with `any_canvas` of any.

    It uses torch's tracing exporter, because the newer one stores source paths in the file.
    """
    example, traced = (torch.zeros(1, 3, *canvas_wh[::-1]), torch.tensor(0.0)), io.BytesIO()
    axes = {name: {0: "candidates"} for name in OUTPUTS}
    if any_canvas:
        axes[NORMALISED] = dict(enumerate(CANVAS_AXES, 2))
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # about shapes becoming constants, which `verify` would find
        torch.onnx.register_custom_op_symbolic("aten::mT", _matrix_transpose, _OPSET)
        torch.onnx.export(
            _Candidates(fused(model)).eval(),
            example,
            traced,  # type: ignore[arg-type]
            input_names=[NORMALISED, INPUTS[1]],
            output_names=list(OUTPUTS),
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return traced.getvalue()
