"""Split a data set into train, val and test, keeping copies and the frames of a video on one side."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import add_unlabelled_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a file of labels or a data.yaml")
    parser.add_argument("--images", type=Path, metavar="DIR", help="the images, if apart from the labels")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="leave the data set as it is, and make this folder of links to it",
    )
    parser.add_argument("--ratios", default="7:1:2", metavar="A:B:C", help="default: 7:1:2")
    parser.add_argument("--seed", type=int, default=0)
    add_unlabelled_option(parser)
    groups = parser.add_mutually_exclusive_group()
    groups.add_argument(
        "--group",
        metavar="REGEX",
        help=r"the part of a file name that names its video: '(.*)_\d+'",
    )
    groups.add_argument(
        "--by-image", action="store_true", help="split single images, as the papers do; leaks"
    )


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo import api
    from mao_yolo.data.problems import counted
    from mao_yolo.reports.dataset import print_problems

    result = api.split(
        args.data,
        images=args.images,
        out=args.out,
        ratios=args.ratios,
        seed=args.seed,
        group=args.group,
        by_image=args.by_image,
        unlabelled=args.unlabelled,
    )
    for name, keys in result.splits.items():
        groups = f" of {counted(result.groups[name], 'group')}" if result.groups[name] else ""
        print(f"{name}: {counted(len(keys), 'image')}{groups}")
    print_problems(result.problems)
    print(f"The lists are in {result.out / 'ImageSets'}; --data {result.out} follows them.")
    return result.to_json()
