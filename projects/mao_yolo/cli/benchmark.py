"""Time models, from array to boxes."""

import argparse
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo import Detector
    from mao_yolo.inference.speed import benchmark

    return {"results": benchmark({name: Detector(name, args.device) for name in args.models})}
