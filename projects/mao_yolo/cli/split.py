"""Split a data set into train, val and test, keeping each drive or video on one side."""

import argparse
import re
from pathlib import Path
from typing import Any


def _shares(text: str) -> dict[str, float]:
    if not re.fullmatch(r"\d*\.?\d+(:\d*\.?\d+){1,2}", text) or not all(map(float, text.split(":")[:2])):
        raise argparse.ArgumentTypeError(f'"{text}" is not TRAIN:VAL:TEST or TRAIN:VAL, such as 7:1:2')
    return dict(zip(("train", "val", "test"), map(float, text.split(":")), strict=False))


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f'"{text}" is not a regular expression: {error}') from error


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DIR", help="a folder, a COCO JSON file or a data.yaml")
    parser.add_argument("--images", type=Path, metavar="DIR", help="the images, if apart from the labels")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="leave the data set as it is, and make this folder of links to it",
    )
    parser.add_argument("--ratios", type=_shares, default="7:1:2", metavar="A:B:C", help="default: 7:1:2")
    parser.add_argument("--seed", type=int, default=0)
    groups = parser.add_mutually_exclusive_group()
    groups.add_argument(
        "--group",
        type=_pattern,
        metavar="REGEX",
        help=r"the part of a file name that names its video: '(.*)_\d+'",
    )
    groups.add_argument("--by-image", action="store_true", help="ignore drives, as the papers do; this leaks")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.data.problems import counted
    from mao_yolo.data.resplit import write_split
    from mao_yolo.reports.dataset import print_problems

    written = write_split(
        args.data,
        args.out,
        images=args.images,
        shares=args.ratios,
        seed=args.seed,
        group=args.group,
        keep_groups=not args.by_image,
    )
    groups = {name: len({sample.group for sample in part} - {None}) for name, part in written.parts.items()}
    for name, part in written.parts.items():
        print(
            f"{name}: {counted(len(part), 'image')}"
            + (f" of {counted(groups[name], 'group')}" if groups[name] else "")
        )
    print_problems(written.problems)
    print(f"The lists are in {written.root / 'ImageSets'}; --data {written.root} follows them.")
    return {
        "out": str(written.root),
        "splits": {name: len(part) for name, part in written.parts.items()},
        "groups": groups,
        "problems": [problem.to_dict() for problem in written.problems],
    }
