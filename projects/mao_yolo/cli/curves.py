"""Plot the training curves of one or several runs."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli._outputs import add_output_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", type=Path, metavar="RUN", help="a work directory or its history.json"
    )
    parser.add_argument("--keys", nargs="+", metavar="KEY", help="such as loss or mAP50 (default: all)")
    parser.add_argument("--names", nargs="+", metavar="NAME", help="each run's name in the legend")
    add_output_options(parser, "work_dirs/curves.png", "a .png, .svg or .pdf file")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_table

    result = api.curves(args.runs, keys=args.keys, names=args.names, out=args.out, overwrite=args.overwrite)
    rows = [summary.to_json() for summary in result.runs]
    header = [key.replace("_", " ") for key in rows[0]]
    print_table("Runs", header, [list(row.values()) for row in rows], notes=[f"Wrote {result.file}"])
    return result.to_json()
