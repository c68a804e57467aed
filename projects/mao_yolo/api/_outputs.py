"""Chooses where a workflow writes, so that nothing is replaced unasked."""

import os
from itertools import takewhile
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.core.files import numbered


def earlier_outputs(default: str | Path) -> list[Path]:
    """Returns those of `default`, `default-2` and so on that exist, the latest last."""
    return list(takewhile(Path.exists, numbered(Path(default))))


def output_path(
    out: str | os.PathLike[str] | None, default: str | Path, *inside: str, overwrite: bool = False
) -> Path:
    """Returns `out`, or without it the first of `default`, `default-2` and so on that does not exist.

    Raises a `UserError` if `out` exists, unless `overwrite` is set. For a folder, name the entries that will
    be written `inside` it, and only those must not exist. Nothing is created.
    """
    if out is None:
        return next(path for path in numbered(Path(default)) if not path.exists())
    for path in [Path(out, name) for name in inside] or [Path(out)]:
        if path.exists() and not overwrite:
            raise UserError(f"{path} exists. Choose another --out, or add --overwrite.")
    return Path(out)
