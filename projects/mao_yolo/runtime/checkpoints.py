"""Opens a checkpoint as a torch model. The full install is imported only when that is asked for."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import STRIDE, round_up_size
from mao_yolo.export.libraries import installed

if TYPE_CHECKING:
    from mmengine import Config

    from mao_yolo.models import CanvasDetector


def require_full_install(subject: str) -> None:
    """Raise a `UserError` that starts with the subject if this install only runs exports."""
    if not installed("torch") or not installed("mmyolo"):
        raise UserError(f"{subject} needs the full install, with torch.")


def import_custom_parts(config: "str | os.PathLike[str] | Config") -> "Config | None":
    """Load a config, so that its `custom_imports` register the user's own parts.

    Returns it if it is a stock config, whose checkpoints cannot be opened without it.
    """
    require_full_install("A config")

    from mao_yolo.engine.config import is_stock, load_config

    return cfg if is_stock(cfg := load_config(config)) else None


def load_checkpoint(path: Path, size_wh: Size | None = None) -> "tuple[CanvasDetector, ModelCard]":
    """Return the model and its card. A size other than the trained one is rounded up to the stride."""
    require_full_install(f"{path} is not an exported model. A checkpoint")
    rounded = size_wh and round_up_size(size_wh)

    from mao_yolo.engine.checkpoint import Checkpoint

    checkpoint = Checkpoint.load(path)
    card = checkpoint.card
    if size_wh and rounded:
        canvas_wh = size_wh if size_wh == card.mapping.canvas_wh else rounded
        card = replace(card, mapping=card.mapping.resized(canvas_wh))
    return checkpoint.build_model(), card


def rounding_notes(size_wh: Size | None, card: ModelCard) -> list[str]:
    """Return a note if the card's canvas is not the size that was asked for, and else none."""
    if size_wh is None or size_wh == (canvas_wh := card.mapping.canvas_wh):
        return []
    return ["The size {}x{} is rounded up to {}x{}, a multiple of {}.".format(*size_wh, *canvas_wh, STRIDE)]
