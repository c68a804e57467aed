"""Draw several detectors' results side by side.

Scores each on the split, and draws the images on which they differ most, or those named by --ids.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli._arguments import positive
from mao_yolo.cli._outputs import add_output_options, warn
from mao_yolo.cli._sources import SOURCE_HELP, add_analysis_options, data_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help=SOURCE_HELP)
    add_analysis_options(parser)
    parser.add_argument(
        "--config", nargs="+", help="the config that imports the models' custom parts, or one for each source"
    )
    parser.add_argument("--names", nargs="+", metavar="NAME", help="each source's caption")
    parser.add_argument("--count", type=positive, default=8, metavar="N", help="images to draw (default: 8)")
    parser.add_argument(
        "--ids", nargs="+", default=(), metavar="ID", help="use these images alone, at score 0.25 by default"
    )
    add_output_options(parser, "work_dirs/comparison", "a folder")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_table

    flags = ("config", "device", "score", "names", "count", "ids", "out", "overwrite")
    result = api.compare(
        args.sources, **data_arguments(args), **{flag: getattr(args, flag) for flag in flags}, notify=warn
    )
    content, keys = (
        result.to_json(),
        ("name", "protocol", "mAP50", "mAP", "precision", "recall", "f1", "threshold"),
    )
    rows = [[row[key] for key in keys] for row in content["results"]]
    print_table(f"Split {result.split.name}, {len(result.split):,} images", keys, rows)
    print(f"Pictures written to {result.folder}: {len(result.files)}")
    return content
