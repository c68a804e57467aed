"""Darknet's `yolov4.weights`: a header, then every layer's floats in the order of `yolov4.cfg`."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from mao_yolo.core.errors import UserError
from mao_yolo.models.backbones import CSPDarknet53
from mao_yolo.models.heads import YOLOv4Head
from mao_yolo.models.necks import YOLOv4PAN

_HEADER_BYTES = 20
_PARTS = (
    *("backbone", "neck.spp", "neck.top_down", "bbox_head.convs_bridge.0", "bbox_head.convs_pred.0"),
    *("neck.bottom_up.0", "bbox_head.convs_bridge.1", "bbox_head.convs_pred.1"),
    *("neck.bottom_up.1", "bbox_head.convs_bridge.2", "bbox_head.convs_pred.2"),
)
_WITH_NORM = ("bn.bias", "bn.weight", "bn.running_mean", "bn.running_var", "conv.weight")


def _shapes() -> dict[str, torch.Size]:
    """The shapes of the 80-class model's tensors, in the file's order."""
    with torch.device("meta"):
        model = nn.ModuleDict({"backbone": CSPDarknet53(), "neck": YOLOv4PAN((256, 512, 1024))})
        model["bbox_head"] = YOLOv4Head(80, (128, 256, 512), (8, 16, 32))
    keys = []
    for part in _PARTS:
        for name, layer in model.get_submodule(part).named_modules(prefix=part):
            if isinstance(layer, nn.Conv2d):
                fields = _WITH_NORM if layer.bias is None else ("bias", "weight")
                keys += [f"{name.removesuffix('.conv')}.{field}" for field in fields]
    state = model.state_dict()
    return {key: state[key].shape for key in keys}


def read_yolov4(path: Path) -> dict[str, Tensor]:
    """Read the file's tensors. It names no layers, so only its size tells it from another network's."""
    shapes = _shapes()
    counts = [shape.numel() for shape in shapes.values()]
    if (found := path.stat().st_size) != (expected := _HEADER_BYTES + 4 * sum(counts)):
        raise UserError(
            f"{path} has {found:,} bytes. Of Darknet's files only the 80-class yolov4.weights can be read, "
            f"which has {expected:,}."
        )
    pieces = torch.from_numpy(np.fromfile(path, "<f4", offset=_HEADER_BYTES)).split(counts)
    return {key: piece.view(shape) for (key, shape), piece in zip(shapes.items(), pieces, strict=True)}
