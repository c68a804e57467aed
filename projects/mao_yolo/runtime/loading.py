"""A checkpoint as a torch model, with torch imported only then."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.export.runtimes import installed

if TYPE_CHECKING:
    from mao_yolo.models import CanvasDetector

_STRIDE = 32


def load_checkpoint(path: Path, size: Size | None) -> "tuple[CanvasDetector, ModelCard]":
    """The model and its card, on a canvas of another size if one is given."""
    if not installed("torch") or not installed("mmyolo"):
        raise UserError(f"{path} is not an exported model. A checkpoint needs the full install, with torch.")

    from mmengine import Config

    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.engine.config import canvas_size

    checkpoint = Checkpoint.load(path)
    card = checkpoint.card
    if size not in (None, card.mapping.canvas_wh):
        rounded = canvas_size(Config({"size": size, "size_divisor": _STRIDE}))
        card = replace(card, mapping=card.mapping.resized(rounded))
    return checkpoint.build_model(), card
