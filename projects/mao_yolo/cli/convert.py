"""Write a data set again in another label format."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_label_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a COCO JSON file or a data.yaml")
    parser.add_argument(
        "--to", required=True, choices=("voc", "kitti", "yolo", "coco"), help="the new format"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--link", action="store_true", help="link to the images instead of copying them")
    add_label_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.data.convert import convert
    from mao_yolo.data.problems import counted
    from mao_yolo.reports.dataset import print_problems

    done = convert(args.data, args.out, args.to, images=args.images, class_map=args.class_map, link=args.link)
    print_problems(done.problems)
    for name, count in done.lost.items():
        print(f'warning: the {args.to} labels do not keep "{name}", which {counted(count, "box")} had.')
    print(f"Wrote {counted(done.images, 'image')} with {counted(done.boxes, 'box')} to {args.out}.")
    print("Only 2D boxes are carried over: no masks, polygons, key points, parts or 3D fields.")
    counts = {"images": done.images, "boxes": done.boxes, "classes": done.classes, "lost": done.lost}
    return {
        "format": args.to,
        "out": str(args.out),
        **counts,
        "problems": [p.to_dict() for p in done.problems],
    }
