"""Leaves out the coarse end of a network where no object is large enough to need it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from mmengine import Config

from mao_yolo.core.boxes import Size
from mao_yolo.data.canvas import is_low
from mao_yolo.engine import keys

_LAST_STAGE, _LEVELS = "model.backbone.last_stage", "model.neck.levels"
_COVERED = 0.98
"""The share of the boxes whose longer side counts."""
_WITHOUT_LAST_STAGE, _WITHOUT_LAST_LEVEL = 4 * 16, 10 * 16
"""The longest sides, in canvas pixels, that the level at stride 16 takes on alone."""
_NEED_THREE_LEVELS = {
    "backbone": ("out_indices", "last_stride", "final_attention"),
    "neck": ("levels", "reduce", "top_down", "bottom_up"),
}


def fit_depth(cfg: Config, canvas_wh: Size, box_sizes: np.ndarray | None = None) -> None:
    """Decide `last_stage` and `levels`, where the config has them as None.

    `box_sizes` are the training boxes' (N, 2) widths and heights on the canvas. They are not asked if the
    config sets something for each of three levels.
    """
    head = cfg.model.get("bbox_head", {})
    is_free = all(len(head.get(key) or ()) in (0, 2) for key in ("anchors", "obj_level_weights")) and not any(
        cfg.model.get(part, {}).get(key) for part, names in _NEED_THREE_LEVELS.items() for key in names
    )
    longest = np.inf
    if is_free and box_sizes is not None and len(box_sizes):
        longest = np.quantile(box_sizes.max(1), _COVERED)
    if keys.is_unset(cfg, _LAST_STAGE):
        keys.derive(cfg, _LAST_STAGE, bool(longest > _WITHOUT_LAST_STAGE and not is_low(canvas_wh)))
        if keys.is_unset(cfg, _LEVELS) and longest <= _WITHOUT_LAST_LEVEL:
            keys.derive(cfg, _LEVELS, 2)


def copy_depth(cfg: Config, model: Mapping[str, Any]) -> None:
    """Decide them as they were decided for a trained `model`."""
    if keys.is_unset(cfg, _LAST_STAGE):
        keys.derive(cfg, _LAST_STAGE, model["backbone"].get("last_stage") is not False)
        if keys.is_unset(cfg, _LEVELS):
            keys.derive(cfg, _LEVELS, model["neck"].get("levels"))
