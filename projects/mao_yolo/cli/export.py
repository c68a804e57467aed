"""Export a checkpoint to ONNX or OpenVINO.

The export describes itself, runs without torch, and is written only if it gives torch's results.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _configs, _models

if TYPE_CHECKING:
    from mao_yolo.api._int8 import Int8Comparison


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "checkpoint",
        type=Path,
        metavar="MODEL",
        help="a checkpoint, makers' weights, a *_coco config, or coco",
    )
    parser.add_argument(
        "--format", choices=("onnx", "openvino"), help="default: onnx if --out ends so, else openvino"
    )
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="a file for ONNX, a folder for OpenVINO (default: beside it)"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier export")
    parser.add_argument("--size", type=_arguments.size, metavar="WxH", help="default: the canvas of training")
    _models.add_config_option(parser)
    parser.add_argument("--int8", action="store_true", help="quantise, and report what that costs and gains")
    _configs.add_data_options(parser)
    _arguments.add_unlabelled_option(parser)
    parser.add_argument(
        "--calibration",
        type=_arguments.positive,
        default=128,
        metavar="N",
        help="training images (default: 128)",
    )
    parser.add_argument(
        "--no-fingerprints",
        dest="fingerprints",
        action="store_false",
        help="leave out the names and 16x16 thumbnails of the training images",
    )


def _print_int8(comparison: "Int8Comparison") -> None:
    from mao_yolo.reports.tables import print_table

    change = comparison.change
    rows = [(key, value, comparison.int8[key], change.get(key)) for key, value in comparison.float32.items()]
    legend = f"mAP50 is under {comparison.protocol}; the others are COCO's, over IoUs from 0.5 to 0.95."
    header = ("", "float32", "int8", "change")
    print_table(f"Split {comparison.split}", header, rows, notes=[legend, comparison.verdict])


def run(args: argparse.Namespace) -> dict[str, Any]:
    own = (
        "format",
        "out",
        "overwrite",
        "size",
        "config",
        "int8",
        "data",
        "images",
        "class_map",
        "unlabelled",
        "calibration",
        "fingerprints",
    )
    result = api.export(args.checkpoint, **{name: getattr(args, name) for name in own}, notify=print)
    if result.int8:
        _print_int8(result.int8)
    print(f"Wrote {result.path}.")
    return result.to_json()
