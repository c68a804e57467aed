"""Flags that several commands share."""

import argparse
import re
from pathlib import Path
from typing import Any


def size(text: str) -> tuple[int, int]:
    """`640x192` as (width, height); one number means a square."""
    match = re.fullmatch(r"([1-9]\d*)(?:[xX]([1-9]\d*))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f'"{text}" is not WIDTHxHEIGHT, such as 640x192')
    return int(match[1]), int(match[2] or match[1])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


class _ClassMap(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        merged = dict(getattr(namespace, self.dest) or {})
        for pair in values:
            old, equals, new = pair.rpartition("=")
            if not (old and equals):
                raise argparse.ArgumentError(self, f'"{pair}" is not OLD=NEW, or OLD= to drop a class')
            merged[old] = new or None
        setattr(namespace, self.dest, merged)


def add_label_options(parser: argparse.ArgumentParser) -> None:
    """Add `--images` and `--class-map`. The latter becomes a dict from old names to new ones or to None."""
    parser.add_argument("--images", type=Path, metavar="DIR", help="the images, if apart from the labels")
    parser.add_argument(
        "--class-map",
        nargs="+",
        action=_ClassMap,
        metavar="OLD=NEW",
        help="rename or merge classes; OLD= with nothing after it drops one",
    )


def add_unlabelled_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unlabelled",
        choices=("skip", "background"),
        help="what an image without labels is; default: a background only where that is plain",
    )
