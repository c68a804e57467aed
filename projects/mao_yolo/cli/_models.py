"""The flags that say how a model runs, and the configs that may come with one."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.cli import _arguments
from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mmengine import Config

MODEL_HELP = "a checkpoint or an exported model"
BACKENDS = ("openvino", "onnxruntime", "torch")


def add_runtime_options(parser: argparse.ArgumentParser, *, half: bool | None = None) -> None:
    parser.add_argument(
        "--device", help="cpu, cuda or cuda:N; default: for a checkpoint, a GPU if there is one"
    )
    parser.add_argument("--threads", type=_arguments.positive, metavar="N", help="default: all cores")
    parser.add_argument(
        "--half",
        action=argparse.BooleanOptionalAction,
        default=half,
        help=f"16 bits, where the hardware has them (default: {'on a GPU' if half is None else 'off'})",
    )


def add_detector_options(parser: argparse.ArgumentParser, *, half: bool | None = None) -> None:
    """The flags that `settings` reads."""
    add_runtime_options(parser, half=half)
    parser.add_argument("--backend", choices=BACKENDS, help="default: the fastest that is installed")
    parser.add_argument(
        "--tile",
        nargs="?",
        type=_arguments.size,
        const=True,
        default=False,
        metavar="WxH",
        help="detect in overlapping tiles of this size, or of the canvas's",
    )
    parser.add_argument("--overlap", type=float, default=0.25, help="of neighbouring tiles (default: 0.25)")


def settings(args: argparse.Namespace) -> dict[str, Any]:
    """`Detector`'s arguments."""
    return {name: getattr(args, name) for name in ("device", "backend", "threads", "half", "tile", "overlap")}


def check_pair(config: Path, cfg: "Config", path: Path) -> None:
    """Refuse a config whose network is not the checkpoint's."""
    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.engine.config import config_errors, fill_model, plain
    from mao_yolo.models import build_detector

    checkpoint = Checkpoint.load(path)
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
