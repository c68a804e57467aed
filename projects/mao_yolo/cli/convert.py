"""Write a data set again in another label format."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_label_options, add_unlabelled_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a file of labels or a data.yaml")
    parser.add_argument("--to", required=True, metavar="FORMAT", help="voc, kitti, yolo or coco")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--link", action="store_true", help="link to the images instead of copying them")
    add_label_options(parser)
    add_unlabelled_option(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo import api
    from mao_yolo.data.problems import counted
    from mao_yolo.reports.dataset import print_problems

    result = api.convert(
        args.data,
        to=args.to,
        out=args.out,
        link=args.link,
        images=args.images,
        class_map=args.class_map,
        unlabelled=args.unlabelled,
    )
    print_problems(result.problems)
    for loss in result.losses:
        print(f"warning: {loss}")
    print(f"Wrote {counted(result.images, 'image')} with {counted(result.boxes, 'box')} to {result.out}.")
    print("Only 2D boxes are carried over: no masks, polygons, key points, parts or 3D fields.")
    return result.to_json()
