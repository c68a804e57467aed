"""Score any detector's result files.

Reads the VOC devkit's, KITTI's and COCO's forms, and needs the labels but no images.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._sources import add_data_options, from_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--detections",
        type=Path,
        required=True,
        metavar="PATH",
        help="a folder of text files, or a JSON file",
    )
    add_data_options(parser, models=False)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.evaluation import evaluate
    from mao_yolo.reports.tables import print_scores

    notes: list[str] = []
    source = from_files(args.detections, args, notes.append)
    scores = evaluate(source.split, source.detections, source.protocol)
    scores.notes += notes
    print_scores(scores, source.split)
    return {**scores.to_json(), "split": source.split.name, "images": len(source.split)}
