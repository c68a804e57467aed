"""Find what is wrong with a data set, count what is in it, and draw a contact sheet."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_label_options, add_unlabelled_option, size
from mao_yolo.core.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a file of labels or a data.yaml")
    add_label_options(parser)
    add_unlabelled_option(parser)
    parser.add_argument("--labels-only", action="store_true", help="do not read the images")
    parser.add_argument("--size", type=size, metavar="WxH", help="the canvas to judge box sizes on")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="a new .jpg or .png for the contact sheet")
    parser.add_argument("--all", action="store_true", help="print every problem, not a few of each kind")
    parser.add_argument("--strict", action="store_true", help="fail if a problem would stop training")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo import api
    from mao_yolo.reports.dataset import print_report

    result = api.check(
        args.data,
        images=args.images,
        class_map=args.class_map,
        unlabelled=args.unlabelled,
        labels_only=args.labels_only,
        size=args.size,
        sheet=args.sheet or True,
    )
    print_report(result.report, args.all)
    if result.sheet:
        print(f"Contact sheet: {result.sheet}")
    if args.strict and not result.usable:  # after the tables, which `api.check(strict=True)` would prevent
        raise UserError(f"{args.data} cannot be trained on until the problems above are fixed.")
    return result.to_json()
