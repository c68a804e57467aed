"""Checkpoints for the graph runtimes: converted once, and then opened without torch."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write, cache_dir
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.loading import load_checkpoint

MOST_BYTES = 2**30


class ConversionError(UserError):
    """A model that torch runs, but that cannot be exported or gives other results once it is."""


def _key(path: Path, size: Size | None) -> str:
    """Of the checkpoint's content, and of the code that builds and converts it."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    package = Path(__file__).parents[1]
    for source in sorted(file for part in ("models", "export") for file in (package / part).rglob("*.py")):
        digest.update(source.read_bytes())
    digest.update(repr(size).encode())
    return digest.hexdigest()


def _store(content: bytes, entry: Path) -> None:
    """Makes room by deleting the entries that were used longest ago."""
    room = MOST_BYTES - len(content)
    for other in sorted(entry.parent.glob("*.onnx"), key=os.path.getmtime, reverse=True):
        if (room := room - other.stat().st_size) < 0:
            other.unlink()
    with atomic_write(entry) as file:
        file.write(content)


def converted(
    path: Path, size: Size | None, half: bool, open_graph: Callable[[Path, bool], Backend]
) -> Backend:
    """A backend on the checkpoint's ONNX form. It is cached only if in float32 it agrees with torch."""
    entry = cache_dir() / "converted" / f"{_key(path, size)}.onnx"
    with suppress(OSError):
        os.utime(entry)
    with suppress(UserError, OSError):  # a missing or damaged entry is made anew
        return open_graph(entry, half)
    model, card = load_checkpoint(path, size)

    from mao_yolo.export.stored import Description
    from mao_yolo.runtime.exporting import check_against_torch, exported

    content = exported(model, Description(card), "onnx").SerializeToString()
    with TemporaryDirectory() as folder:
        (file := Path(folder, "model.onnx")).write_bytes(content)
        check_against_torch(backend := open_graph(file, False), model)
        if half:
            backend = open_graph(file, half)
    with suppress(OSError):  # a cache that cannot be written only costs time
        _store(content, entry)
    return backend
