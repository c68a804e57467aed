"""Where an analysis writes, without replacing anything."""

import argparse
import sys
from pathlib import Path

from mao_yolo.api import _outputs


def warn(note: str) -> None:
    """Shows a workflow's note as it arises."""
    print(f"warning: {note}", file=sys.stderr)


def add_output_options(parser: argparse.ArgumentParser, default: str, about: str) -> None:
    parser.add_argument("--out", type=Path, help=f"{about} (default: {default}, numbered if that exists)")
    parser.add_argument("--overwrite", action="store_true", help="replace files of the same name at --out")
    parser.set_defaults(default_out=Path(default))


def output_path(args: argparse.Namespace, *inside: str) -> Path:
    """`--out` or a free default. For a folder, name the entries that will be written `inside` it."""
    return _outputs.output_path(args.out, args.default_out, *inside, overwrite=args.overwrite)
