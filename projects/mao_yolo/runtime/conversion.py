"""Converts a checkpoint to ONNX once and caches it, so that later runs open it without torch."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.files import atomic_write, cache_dir
from mao_yolo.core.model_files import ExportMetadata, check_seal, seal
from mao_yolo.core.source_digest import custom_parts, custom_sources, package_sources, source_digest
from mao_yolo.runtime.backends import BACKENDS, Opener
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import load_checkpoint

MOST_BYTES = 2**30


def _key(path: Path, backend: str, size: Size | None) -> str:
    """Hash the checkpoint, the canvas size, the backend that was verified, and all code that plays a part."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    code = source_digest(package_sources("core", "models", "export"), custom_sources())
    digest.update(repr((backend, size, code)).encode())
    return digest.hexdigest()


def _store(content: bytes, entry: Path) -> None:
    """Write a cache entry, and make room for it by deleting the entries that were used longest ago."""
    room = MOST_BYTES - len(content)
    for other in sorted(entry.parent.glob("*.onnx"), key=os.path.getmtime, reverse=True):
        if (room := room - other.stat().st_size) < 0:
            other.unlink()
    with atomic_write(entry) as file:
        file.write(content)


def _open_verified(
    file: Path, opener: Opener, options: BackendOptions, model: Any, card: ModelCard
) -> Backend:
    """Open an ONNX file, and compare it with torch. That is done in float32, whatever the backend runs in."""
    from mao_yolo.export.verify import verify

    backend = opener(file, options)
    exact = backend if backend.dtype == "float32" else opener(file, replace(options, half=False))
    verify(model, card, exact.variants())
    return backend


def open_converted(path: Path, name: str, options: BackendOptions) -> Backend:
    """Open a backend on the checkpoint's ONNX form, which is cached only if it agrees with torch in float32.

    Raises a `ConversionError` if the model cannot be converted or does not agree.
    """
    entry = cache_dir() / "converted" / f"{_key(path, name, options.size_wh)}.onnx"
    opener, load = BACKENDS[name].open, cache(lambda: load_checkpoint(path, options.size_wh))
    with suppress(OSError):
        os.utime(entry)
    with suppress(Exception):  # a missing, damaged or stale entry is made anew, whatever is raised for it
        if check_seal(entry, "onnx"):
            if not custom_parts():
                return opener(entry, options)
            # A part's file does not tell all: it may have changed since its import, or be a notebook's cell.
            return _open_verified(entry, opener, options, *load())
    model, card = load()

    from mao_yolo.export.formats import convert

    with TemporaryDirectory() as folder:
        file = Path(folder, "model.onnx")
        file.write_bytes(convert(model, ExportMetadata(card), "onnx").SerializeToString())
        seal(file, "onnx")
        backend = _open_verified(file, opener, options, model, card)
        with suppress(OSError):  # a cache that cannot be written only costs time
            _store(file.read_bytes(), entry)
    return backend
