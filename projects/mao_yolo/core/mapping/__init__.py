"""The mapping from an image to the network's canvas and back, for training and prediction alike.

A model has one `CanvasMapping`. Its `place` gives the `Placement` of one image, which draws the canvas,
travels with it, and takes the detections back to the image.
"""

from collections.abc import Mapping
from typing import Any

from mao_yolo.core.errors import unknown
from mao_yolo.core.mapping.base import MAX_SIDE, STRIDE, CanvasMapping, round_up_size
from mao_yolo.core.mapping.focus import EVEN, Focus, same_shape
from mao_yolo.core.mapping.letterbox import FollowingLetterbox, Letterbox, ShapedLetterbox
from mao_yolo.core.mapping.placement import GREY, Placement

__all__ = [
    "EVEN",
    "GREY",
    "MAX_SIDE",
    "STRIDE",
    "CanvasMapping",
    "Focus",
    "FollowingLetterbox",
    "Letterbox",
    "Placement",
    "ShapedLetterbox",
    "mapping_from_dict",
    "round_up_size",
    "same_shape",
]

_KINDS: dict[str, type[CanvasMapping]] = {
    "letterbox": Letterbox,
    "focus": Focus,
    "shaped letterbox": ShapedLetterbox,
}


def mapping_from_dict(stored: Mapping[str, Any]) -> CanvasMapping:
    """Rebuild a mapping from what its `to_dict` returned."""
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    if (kind := fields.pop("kind", None)) not in _KINDS:
        raise unknown("image-to-canvas mapping", kind, _KINDS)
    return _KINDS[kind](**fields)
