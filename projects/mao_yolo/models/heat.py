"""Heat maps of where a model's attention blocks, and the model as a whole, respond."""

import numpy as np
import torch
from torch import Tensor, nn

from mao_yolo.models.attention import Attention
from mao_yolo.models.detector import CanvasDetector


@torch.no_grad()
def heat_maps(model: CanvasDetector, canvas: np.ndarray) -> dict[str, np.ndarray]:
    """Named (h, w) maps over a BGR canvas.

    For each attention block, its gain: the strength of what leaves it over that of what enters, at each
    position. For each predicted level, the strength of its features, which every model has.
    """
    maps: dict[str, Tensor] = {}
    names = {module: name for name, module in model.named_modules() if isinstance(module, Attention)}

    def record(block: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        assert isinstance(block, Attention)
        title = f"{names[block].removesuffix('.attention')} gain"
        maps[title] = output[0].norm(dim=0) / inputs[0][0].norm(dim=0).clamp(min=1e-9)

    handles = [block.register_forward_hook(record) for block in names]
    try:
        feats = model.extract_feat(model.data_preprocessor.normalise(torch.from_numpy(canvas)[None]))
    finally:
        for handle in handles:
            handle.remove()
    for stride, x in zip(model.strides, sorted(feats, key=lambda x: -x[0, 0].numel()), strict=True):
        maps[f"stride {stride} features"] = x[0].norm(dim=0)
    return {title: values.numpy() for title, values in maps.items()}
