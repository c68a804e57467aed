"""The flags that say where a command writes, and its warnings."""

import argparse
import sys
from pathlib import Path


def warn(note: str) -> None:
    """Shows a workflow's note as it arises."""
    print(f"warning: {note}", file=sys.stderr)


def add_output_options(parser: argparse.ArgumentParser, default: str, about: str) -> None:
    parser.add_argument("--out", type=Path, help=f"{about} (default: {default}, numbered if that exists)")
    parser.add_argument("--overwrite", action="store_true", help="replace files of the same name at --out")
