"""Gives result files their names only once a job is over, so that half-done work never passes for whole."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mao_yolo.core.files import numbered


def claim(path: Path, *, folder: bool) -> Path:
    """Create the first of `path`, `path-2` and so on that does not exist. No two jobs get the same one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    create: Callable[..., None] = Path.mkdir if folder else Path.touch
    for free in numbered(path, folder=folder):
        with suppress(FileExistsError):
            create(free, exist_ok=False)
            break
    return free


def claim_partial(target: Path, *, folder: bool) -> Path:
    """Create the file or folder to write in place of `target`: `results.partial.json` for `results.json`."""
    if folder:
        return claim(target.with_name(f"{target.name}-partial"), folder=True)
    return claim(target.with_stem(f"{target.stem}.partial"), folder=False)


def discard(partial: Path) -> None:
    if partial.is_dir():
        shutil.rmtree(partial)
    else:
        partial.unlink(missing_ok=True)


def publish(partial: Path, target: Path, replace: bool) -> bool:
    """Rename a file or folder to `target`. Return False, and leave both, if that exists and must stay."""
    if partial.is_file():
        try:
            target.touch(exist_ok=replace)  # of two jobs that end together, only one creates it
        except FileExistsError:
            return False
        partial.replace(target)
    elif not target.exists():
        partial.rename(target)
    elif replace:
        old = claim(target.with_name(f"{target.name}-old"), folder=True)
        target.rename(old / target.name)
        partial.rename(target)
        discard(old)
    else:
        return False
    return True
