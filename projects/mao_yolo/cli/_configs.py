"""The flags that choose and change a config."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _arguments
from mao_yolo.core.errors import UserError

# Each flag is a short way to write one of --cfg-options.
_KEYS = {
    "data": "data.root",
    "images": "data.images",
    "class_map": "data.class_map",
    "size": "size",
    "work_dir": "work_dir",
    "epochs": "train_cfg.max_epochs",
    "batch_size": "train_dataloader.batch_size",
    "pretrained": "pretrained",
    "seed": "randomness.seed",
    "device": "device",
    "launcher": "launcher",
}


def add_config_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_arguments.size, metavar="WxH", help="the network's canvas")
    parser.add_argument(
        "--cfg-options",
        nargs="+",
        action="extend",
        default=[],
        metavar="KEY=VALUE",
        help="override the config, as in optim_wrapper.optimizer.lr=0.02",
    )


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the data set, in any supported layout")
    _arguments.add_label_options(parser)


def add_training_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--epochs", type=_arguments.positive, metavar="N", help="the schedule scales with it")
    parser.add_argument("--batch-size", type=_arguments.positive, metavar="N", help="for each process")
    parser.add_argument("--pretrained", metavar="FILE|coco|none", help="the weights to start from")
    parser.add_argument("--seed", type=int, metavar="N")
    parser.add_argument(
        "--amp",
        action=argparse.BooleanOptionalAction,
        help="mixed precision wherever the hardware has it (the default), or float32 throughout",
    )
    add_config_options(parser)


def add_launcher_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--launcher", choices=("none", "pytorch", "slurm"), help="for several processes")


def key_values(flag: str, options: list[str]) -> dict[str, Any]:
    """Values are read as mmengine reads them: numbers, True, None, text, and lists with commas."""
    from mmengine.config import DictAction

    changes = {}
    for option in options:
        key, equals, text = option.partition("=")
        if not equals:
            raise UserError(f'{flag} takes KEY=VALUE, not "{option}".')
        try:
            changes[key] = DictAction._parse_iterable(text)
        except AssertionError as error:
            raise UserError(f"{flag} {option}: {error}.") from error
    return changes


def overrides(args: argparse.Namespace) -> dict[str, Any]:
    """Whichever of these flags a command has and the user gave, by the config's dotted keys."""
    changes = key_values("--cfg-options", args.cfg_options)
    if (amp := getattr(args, "amp", None)) is not None:
        changes["precision"] = "auto" if amp else "float32"
    for flag, key in _KEYS.items():
        if (value := getattr(args, flag, None)) is not None:
            changes[key] = str(value.absolute()) if isinstance(value, Path) else value
    if "data.root" in changes and "size" not in changes and not getattr(args, "resume", False):
        changes.setdefault("size_follows_data", True)
    return changes


def config_path(name: str, args: argparse.Namespace) -> Path:
    """With --data or --resume, a bare name may leave off its data set."""
    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.engine.config import find_config

    if getattr(args, "resume", False):
        folders = [args.work_dir] if args.work_dir else sorted(Path("work_dirs").glob(f"{Path(name).name}_*"))
        last = next((folder / "last.pth" for folder in folders if (folder / "last.pth").is_file()), None)
        return find_config(name, Checkpoint.load(last).card.name.rpartition("_")[2] if last else "kitti")
    if getattr(args, "data", None) is None:
        return find_config(name)
    return find_config(name, "voc" if any(args.data.glob("VOC*")) or "VOC" in args.data.name else "kitti")
