"""Draw augmented training samples with their boxes, exactly as the network would get them."""

import argparse
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _configs
from mao_yolo.cli._outputs import add_output_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a path or a bare name")
    _configs.add_data_options(parser)
    _arguments.add_unlabelled_option(parser)
    parser.add_argument("--count", type=_arguments.positive, default=12, metavar="N", help="default: 12")
    parser.add_argument("--epoch", type=_arguments.positive, default=1, metavar="N", help="default: 1")
    parser.add_argument("--seed", type=int, metavar="N")
    add_output_options(parser, "samples.png", "the picture")
    _configs.add_config_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    flags = (
        "data",
        "images",
        "class_map",
        "unlabelled",
        "size",
        "seed",
        "count",
        "epoch",
        "out",
        "overwrite",
    )
    arguments = {flag: getattr(args, flag) for flag in flags}
    result = api.browse(args.config, **arguments, cfg_options=_configs.cfg_options(args), save=True)
    print(*result.notes, f"Wrote {result.out}.", sep="\n")
    return result.to_json()
