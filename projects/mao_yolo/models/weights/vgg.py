"""timm's VGG16 classifier as SSD's backbone (Liu et al., arXiv:1512.02325)."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from mao_yolo.core.errors import UserError

# The two fully connected layers become convolutions of every fourth unit; the 7x7 one a dilated 3x3.
_FOURTH, _THIRD, _ALL = slice(None, None, 4), slice(None, None, 3), slice(None)
_SUBSAMPLED = {
    "features.31.weight": ("pre_logits.fc1.weight", (_FOURTH, _ALL, _THIRD, _THIRD)),
    "features.31.bias": ("pre_logits.fc1.bias", (_FOURTH,)),
    "features.33.weight": ("pre_logits.fc2.weight", (_FOURTH, _FOURTH)),
    "features.33.bias": ("pre_logits.fc2.bias", (_FOURTH,)),
}


def read_vgg16(path: Path) -> dict[str, Tensor]:
    try:
        stored = load_file(path)
    except SafetensorError as error:
        raise UserError(f"{path}: not a readable safetensors file ({error}).") from error
    if not {"features.26.weight", *(name for name, _ in _SUBSAMPLED.values())} <= stored.keys():
        raise UserError(f"{path}: of safetensors files only timm's vgg16 can be read.")
    tensors = {key: value for key, value in stored.items() if key.startswith("features.")}
    tensors |= {key: stored[name][kept] for key, (name, kept) in _SUBSAMPLED.items()}
    return {f"backbone.{key}": value for key, value in tensors.items()}
