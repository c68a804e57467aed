"""The flags that `label` and `adapt` share."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _arguments, _models


def add_labelling_options(parser: argparse.ArgumentParser, default_classes: str) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a video, image, folder or pattern")
    parser.add_argument(
        "--teacher", type=Path, default="coco", metavar="MODEL", help=f"{_models.MODEL_HELP} (the default)"
    )
    _models.add_classes_option(parser, default_classes)
    parser.add_argument(
        "--frames", type=_arguments.positive, metavar="N", help="to pick at most (default: 600)"
    )
    parser.add_argument(
        "--tile",
        action=argparse.BooleanOptionalAction,
        help="also seek small objects in tiles (default: if that finds more in a few frames)",
    )
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")


def labelling_arguments(args: argparse.Namespace) -> dict[str, Any]:
    names = ("sources", "teacher", "classes", "frames", "tile", "device")
    return {name: value for name in names if (value := getattr(args, name)) is not None}
