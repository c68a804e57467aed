"""Converts a checkpoint to ONNX once and caches it, so that later runs open it without torch."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from mao_yolo.core.boxes import Size
from mao_yolo.core.files import atomic_write, cache_dir
from mao_yolo.core.model_files import ExportMetadata
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import load_checkpoint

MOST_BYTES = 2**30


def _key(path: Path, size: Size | None) -> str:
    """Hash the checkpoint's content, the canvas size, and the code that builds and converts the model."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    package = Path(__file__).parents[1]
    for source in sorted(file for part in ("models", "export") for file in (package / part).rglob("*.py")):
        digest.update(source.read_bytes())
    digest.update(repr(size).encode())
    return digest.hexdigest()


def _store(content: bytes, entry: Path) -> None:
    """Write a cache entry, and make room for it by deleting the entries that were used longest ago."""
    room = MOST_BYTES - len(content)
    for other in sorted(entry.parent.glob("*.onnx"), key=os.path.getmtime, reverse=True):
        if (room := room - other.stat().st_size) < 0:
            other.unlink()
    with atomic_write(entry) as file:
        file.write(content)


def open_converted(
    path: Path, open_onnx: Callable[[Path, BackendOptions], Backend], options: BackendOptions
) -> Backend:
    """Open a backend on the checkpoint's ONNX form, which is cached only if it agrees with torch in float32.

    Raises a `ConversionError` if the model cannot be converted or does not agree.
    """
    entry = cache_dir() / "converted" / f"{_key(path, options.size_wh)}.onnx"
    with suppress(OSError):
        os.utime(entry)
    with suppress(Exception):  # a missing or damaged entry is made anew, whatever the backend raises for it
        return open_onnx(entry, options)
    model, card = load_checkpoint(path, options.size_wh)

    from mao_yolo.export.formats import convert
    from mao_yolo.export.verify import verify

    content = convert(model, ExportMetadata(card), "onnx").SerializeToString()
    with TemporaryDirectory() as folder:
        (file := Path(folder, "model.onnx")).write_bytes(content)
        backend = open_onnx(file, replace(options, half=False))
        verify(model, card, backend.run, backend.name)
        if options.half:
            backend = open_onnx(file, options)
    with suppress(OSError):  # a cache that cannot be written only costs time
        _store(content, entry)
    return backend
