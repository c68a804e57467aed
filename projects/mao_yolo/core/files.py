"""Where files go, and how they are written without ever being half there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

StrPath = str | os.PathLike[str]


def cache_dir() -> Path:
    """Return the folder for downloads and other things that can be made again. `MAO_YOLO_CACHE` moves it."""
    return Path(os.environ.get("MAO_YOLO_CACHE") or platformdirs.user_cache_path("mao-yolo"))


def last_checkpoint(folder: Path) -> Path | None:
    """Return the `last.pth` of a run's folder, or None if the path is not a run's folder."""
    return last if (last := folder / "last.pth").is_file() else None


def numbered(first: Path, *, folder: bool = False) -> Iterator[Path]:
    """Yield `runs`, `runs-2`, `runs-3` and so on without end. A file's number goes before its suffix."""
    stem, suffix = (first.name, "") if folder else (first.stem, first.suffix)
    yield first
    yield from (first.with_name(f"{stem}-{number}{suffix}") for number in count(2))


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is whole and on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
