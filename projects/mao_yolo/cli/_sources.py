"""The flags that choose the labels to score against."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_label_options, add_unlabelled_option

SOURCE_HELP = "result files (VOC devkit, KITTI or COCO form), a checkpoint or an exported model"


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def add_data_options(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    """The flags that `data_arguments` reads."""
    about = "the labelled data" + ("" if required else " (default for a model: its own)")
    parser.add_argument("--data", type=Path, required=required, metavar="DIR", help=about)
    parser.add_argument("--split", help="default: the data's test split")
    parser.add_argument("--protocol", help="voc07, voc12, yolov5, coco or kitti (default: the data's own)")
    add_label_options(parser)
    add_unlabelled_option(parser)


def data_arguments(args: argparse.Namespace) -> dict[str, Any]:
    names = ("data", "split", "protocol", "images", "class_map", "unlabelled")
    return {name: getattr(args, name) for name in names}


def add_analysis_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--device", help="where a model runs, such as cpu or cuda:0")
    parser.add_argument("--score", type=fraction, help="the least score that counts (default: the best F1's)")
