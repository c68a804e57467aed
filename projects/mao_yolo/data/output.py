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
