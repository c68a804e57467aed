"""The flags that choose and change a config."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _arguments
from mao_yolo.core.errors import UserError

_TRAINING_FLAGS = ("data", "images", "class_map", "size", "epochs", "batch_size", "pretrained", "seed", "amp")


def _size_or_auto(text: str) -> tuple[int, int] | str:
    return text if text == "auto" else _arguments.size(text)


def add_config_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size_or_auto, metavar="WxH", help="the network's canvas")
    parser.add_argument(
        "--cfg-options",
        nargs="+",
        action="extend",
        default=[],
        metavar="KEY=VALUE",
        help="override the config, as in augment.mosaic=0",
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


def cfg_options(args: argparse.Namespace) -> dict[str, Any]:
    """Parse `--cfg-options`. Without any, mmengine is not imported, which an install for exports lacks."""
    return key_values("--cfg-options", args.cfg_options) if args.cfg_options else {}


def training_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """Return the flags of `add_training_options` as the arguments of `api.train`."""
    return {flag: getattr(args, flag) for flag in _TRAINING_FLAGS} | {"cfg_options": cfg_options(args)}
