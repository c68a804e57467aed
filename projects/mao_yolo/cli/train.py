"""Train a model.

Writes best.pth, last.pth, the resolved config, a log and plots into the work directory.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _arguments, _configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a path, or a bare name such as xcl_yolo_n_kitti")
    _configs.add_data_options(parser)
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/CONFIG")
    parser.add_argument("--epochs", type=_arguments.positive, metavar="N", help="the schedule scales with it")
    parser.add_argument("--batch-size", type=_arguments.positive, metavar="N", help="for each process")
    parser.add_argument("--pretrained", metavar="FILE|coco|none", help="the weights to start from")
    parser.add_argument("--seed", type=int, metavar="N")
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")
    parser.add_argument("--resume", action="store_true", help="continue the run in the work directory")
    parser.add_argument(
        "--amp",
        action=argparse.BooleanOptionalAction,
        help="mixed precision wherever the hardware has it (the default), or float32 throughout",
    )
    _configs.add_launcher_option(parser)
    _configs.add_config_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo.engine.train import train

    overrides = _configs.overrides(args)
    if args.amp is not None:
        overrides["precision"] = "auto" if args.amp else "float32"
    return train(_configs.config_path(args.config, args), overrides, args.resume)
