"""Draw heat maps of a checkpoint's attention blocks and feature levels over an image."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.api._outputs import output_path
from mao_yolo.cli import _models
from mao_yolo.cli._outputs import add_output_options

_DEFAULT_OUT = "attention.png"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("image", type=Path)
    _models.add_config_option(parser)
    add_output_options(parser, _DEFAULT_OUT, "the picture")


def run(args: argparse.Namespace) -> dict[str, Any]:
    out = output_path(args.out, _DEFAULT_OUT, overwrite=args.overwrite)
    result = api.attention(args.checkpoint, args.image, config=args.config, out=out, overwrite=args.overwrite)
    print(f"Wrote {result.out}.")
    return result.to_json()
