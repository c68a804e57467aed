"""Leaves out the backbone's last stage where no object is large enough to need it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from mmengine import Config

from mao_yolo.core.boxes import Size
from mao_yolo.data.canvas import is_low
from mao_yolo.engine import keys

_LAST_STAGE = "model.backbone.last_stage"
_COVERED, _LONGEST_SIDE = 0.98, 4 * 16
"""The level at stride 16 will do if this share of the boxes is no longer than that, in canvas pixels."""
_NEED_THREE_LEVELS = {
    "backbone": ("out_indices", "last_stride", "final_attention"),
    "neck": ("levels", "reduce", "top_down", "bottom_up"),
}


def _needs_three_levels(model: Mapping[str, Any]) -> bool:
    head = model.get("bbox_head", {})
    if any(len(head.get(key) or ()) not in (0, 2) for key in ("anchors", "obj_level_weights")):
        return True
    return any(model.get(part, {}).get(key) for part, names in _NEED_THREE_LEVELS.items() for key in names)


def fit_depth(cfg: Config, canvas_wh: Size, box_sizes: np.ndarray | None = None) -> None:
    """Decide `last_stage`, if the config has it as None.

    `box_sizes` are the training boxes' (N, 2) widths and heights on the canvas. They are not asked if the
    config sets something that needs three levels.
    """
    if not keys.is_unset(cfg, _LAST_STAGE):
        return
    are_small = False
    if box_sizes is not None and len(box_sizes) and not _needs_three_levels(cfg.model):
        are_small = bool(np.quantile(box_sizes.max(1), _COVERED) <= _LONGEST_SIDE)
    keys.derive(cfg, _LAST_STAGE, not (are_small or is_low(canvas_wh)))


def copy_depth(cfg: Config, model: Mapping[str, Any]) -> None:
    """Decide it as it was decided for a trained `model`."""
    if keys.is_unset(cfg, _LAST_STAGE):
        keys.derive(cfg, _LAST_STAGE, model["backbone"].get("last_stage") is not False)
