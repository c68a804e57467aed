"""Find what is wrong with a data set, count what is in it, and draw a contact sheet."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_label_options, size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a COCO JSON file or a data.yaml")
    add_label_options(parser)
    parser.add_argument("--labels-only", action="store_true", help="do not read the images")
    parser.add_argument("--size", type=size, metavar="WxH", help="the canvas to judge box sizes on")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="a new .jpg or .png for the contact sheet")
    parser.add_argument("--all", action="store_true", help="print every problem, not a few of each kind")
    parser.add_argument("--strict", action="store_true", help="fail if a problem would stop training")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.core.errors import UserError
    from mao_yolo.core.files import cache_dir
    from mao_yolo.core.images import write_image
    from mao_yolo.data import open_dataset
    from mao_yolo.data.check import check
    from mao_yolo.reports.dataset import contact_sheet, print_report

    if args.sheet and (args.sheet.exists() or args.sheet.suffix.lower() not in (".jpg", ".jpeg", ".png")):
        raise UserError(f"--sheet {args.sheet}: give a .jpg or .png file that is not there yet.")
    dataset = open_dataset(
        args.data, images=args.images, class_map=args.class_map, labels_only=args.labels_only
    )
    report = check(dataset, args.size)
    print_report(report, args.all)
    result = report.to_dict() | {"sheet": None}
    if (sheet := contact_sheet(report)) is not None:
        path = args.sheet or cache_dir() / "sheets" / f"{dataset.source.root.name}.jpg"
        write_image(path, sheet)
        result["sheet"] = str(path)
        print(f"Contact sheet: {path}")
    if args.strict and not result["usable"]:
        raise UserError(f"{args.data} cannot be trained on until the problems above are fixed.")
    return result
