"""Making a new data folder without harming what is there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mao_yolo.core.errors import UserError


@contextmanager
def new_folder(out: Path, source: Path) -> Iterator[Path]:
    """A folder to fill from the data set at `source`, which becomes `out` only once it is whole."""
    target = out.resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise UserError(f"{out} is there already. Give a new or empty folder.")
    if target.is_relative_to(source.resolve()):
        raise UserError(f"{out} is inside {source}, which would then hold every label twice. Give another.")
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    partial.mkdir(parents=True)
    try:
        yield partial
        if target.exists():
            target.rmdir()
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def replaced_folder(target: Path) -> Iterator[Path]:
    """A copy of the folder `target`, or an empty folder, that takes its place once all is written."""
    partial, old = (target.with_name(f".{target.name}.{os.getpid()}.{end}") for end in ("partial", "old"))
    try:
        shutil.copytree(target, partial, symlinks=True) if target.exists() else partial.mkdir()
        yield partial
        if target.exists():
            target.rename(old)
        partial.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        for leftover in (partial, old):
            shutil.rmtree(leftover, ignore_errors=True)
