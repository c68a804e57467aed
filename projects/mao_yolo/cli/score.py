"""Score any detector's result files.

Reads the forms of COCO, the VOC devkit, KITTI and YOLO, and needs the labels but no images.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli._outputs import warn
from mao_yolo.cli._sources import add_data_options, data_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--detections",
        type=Path,
        required=True,
        metavar="PATH",
        help="a folder of text files, or a JSON file",
    )
    add_data_options(parser, required=True)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_scores

    result = api.score(args.detections, **data_arguments(args), notify=warn)
    print_scores(result.scored.scores, result.scored.split)
    return result.to_json()
