"""The flags that say how a model runs."""

import argparse
from typing import Any

from mao_yolo.cli import _arguments
from mao_yolo.runtime.backends import BACKENDS

MODEL_HELP = "a checkpoint, an export, makers' weights such as yolov5n.pt, a *_coco config, or coco"


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", help="the model's config, if it has parts of your own to import")


def add_classes_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--classes",
        nargs="+",
        action="extend",
        metavar="SPEC",
        help=f"the model's classes, as person, or renamed and merged, as Car=car,truck (default: {default})",
    )


def add_backend_option(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    """The choices are shown but not enforced here, because a config may still register another backend."""
    parser.add_argument(
        "--backend",
        nargs="+" if several else None,
        metavar="{" + ",".join([*BACKENDS, "all"] if several else BACKENDS) + "}",
        help="default: the fastest that is installed",
    )


def add_runtime_options(parser: argparse.ArgumentParser, *, half: bool | None = None) -> None:
    parser.add_argument(
        "--device", help="cpu, cuda or cuda:N; default: for a checkpoint, a GPU if there is one"
    )
    parser.add_argument("--threads", type=_arguments.positive, metavar="N", help="default: all cores")
    parser.add_argument(
        "--half",
        action=argparse.BooleanOptionalAction,
        default=half,
        help=f"16 bits, where the hardware has them (default: {'on' if half is None else 'off'})",
    )


def add_detector_options(parser: argparse.ArgumentParser, *, half: bool | None = None) -> None:
    """Add the flags that `settings` reads."""
    add_runtime_options(parser, half=half)
    add_backend_option(parser)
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
    """Return the values of `add_detector_options`, as keyword arguments of `Detector`."""
    return {name: getattr(args, name) for name in ("device", "backend", "threads", "half", "tile", "overlap")}
