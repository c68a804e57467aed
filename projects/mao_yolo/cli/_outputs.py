"""Where an analysis writes, without replacing anything."""

import argparse
from itertools import count
from pathlib import Path

from mao_yolo.core.errors import UserError


def add_output_options(parser: argparse.ArgumentParser, default: str, about: str) -> None:
    parser.add_argument("--out", type=Path, help=f"{about} (default: {default}, numbered if that exists)")
    parser.add_argument("--overwrite", action="store_true", help="replace files of the same name at --out")
    parser.set_defaults(default_out=Path(default))


def output_path(args: argparse.Namespace, *inside: str) -> Path:
    """`--out` or a free default. For a folder, name the entries that will be written `inside` it."""
    if args.out is None:
        default = args.default_out
        numbered = (default.with_stem(f"{default.stem}-{n}") if n > 1 else default for n in count(1))
        return next(path for path in numbered if not path.exists())
    for path in [args.out / name for name in inside] or [args.out]:
        if path.exists() and not args.overwrite:
            raise UserError(f"{path} exists. Choose another --out, or add --overwrite.")
    return args.out
