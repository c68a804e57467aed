"""Checks a checkpoint against the config that is named with it."""

from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mmengine import Config


def check_pair(config: Path, cfg: "Config", path: Path) -> None:
    """Refuse a config whose network is not the checkpoint's."""
    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.engine.config import config_errors, is_stock, plain
    from mao_yolo.engine.depth import copy_depth
    from mao_yolo.engine.fitting import fill_model
    from mao_yolo.models import build_detector

    if is_stock(cfg):  # its weights are held against its model as they are loaded
        return
    checkpoint = Checkpoint.load(path)
    copy_depth(cfg, checkpoint.model)
    fill_model(cfg, checkpoint.card.classes, checkpoint.card.mapping.canvas_wh)
    if (wanted := plain(cfg.model)) == checkpoint.model:
        return
    with config_errors("model"):
        models = build_detector(wanted), checkpoint.build_model()
    described, trained = (
        {
            "backbone": repr(model.backbone),
            "neck": repr(model.neck),
            "head": {name: value.shape for name, value in model.bbox_head.state_dict().items()},
        }
        for model in models
    )
    if differing := [part for part in trained if described[part] != trained[part]]:
        raise UserError(
            f"{config.stem} differs in its {' and '.join(differing)} from {path}, which was trained from "
            f"{checkpoint.card.name}. Leave the config out: a checkpoint describes itself."
        )
