"""Show what a detector gets wrong.

Writes P-R curves, a confusion matrix, the mistakes by kind and by object size, and the worst images.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli._arguments import positive
from mao_yolo.cli._outputs import add_output_options, warn
from mao_yolo.cli._sources import SOURCE_HELP, add_analysis_options, data_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help=SOURCE_HELP)
    add_analysis_options(parser)
    parser.add_argument("--config", help="the config that imports a model's custom parts")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=("pr", "confusion", "errors", "worst"),
        help="the pictures to make (default: all)",
    )
    parser.add_argument(
        "--worst", type=positive, default=12, metavar="N", help="images to draw (default: 12)"
    )
    add_output_options(parser, "work_dirs/analysis", "a folder")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.mistakes import mistakes_table
    from mao_yolo.reports.tables import print_scores, print_with_total

    flags = ("config", "device", "score", "only", "worst", "out", "overwrite")
    result = api.analyze(
        args.source, **data_arguments(args), **{flag: getattr(args, flag) for flag in flags}, notify=warn
    )
    print_scores(result.scored.scores, result.scored.split)
    print_with_total(mistakes_table(result.mistakes))
    print(f"Pictures written to {result.out}: {len(result.files)}")
    return result.to_json()
