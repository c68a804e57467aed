"""What a model costs to store and to run."""

import copy
from dataclasses import dataclass

import torch
from torch.utils.flop_counter import FlopCounterMode

from mao_yolo.core.boxes import Size
from mao_yolo.models.detector import CanvasDetector


@dataclass(frozen=True)
class Cost:
    parameters: int
    fp16_bytes: int
    """The size of the parameters and batch statistics in half precision, without a file's own overhead."""
    multiply_adds: int
    """Those of one image's convolutions and matrix products. OpenMMLab's tools print this as FLOPs."""

    @property
    def gflops(self) -> float:
        """Two operations for each multiply-add, as Ultralytics counts."""
        return 2 * self.multiply_adds / 1e9


@torch.no_grad()
def measure(model: CanvasDetector, size_wh: Size) -> Cost:
    """The model's cost on that canvas. Only shapes are computed, so a large one takes no longer."""
    shapes = copy.deepcopy(model).to("meta").eval()
    for layer in shapes.modules():
        if type(layer) in (torch.nn.BatchNorm2d, torch.nn.SiLU):  # they count nothing, and are slow on "meta"
            layer.forward = torch.nn.Identity().forward
    with FlopCounterMode(display=False) as counter:
        shapes(torch.empty(1, 3, *size_wh[::-1], device="meta"))
    stored = (tensor for name, tensor in model.state_dict().items() if not name.endswith(".anchors"))
    return Cost(
        sum(parameter.numel() for parameter in model.parameters()),
        sum(2 * tensor.numel() for tensor in stored if tensor.is_floating_point()),
        counter.get_total_flops() // 2,
    )
