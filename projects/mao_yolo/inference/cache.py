"""Checkpoints for the graph runtimes: converted once, and then opened without torch."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write, cache_dir
from mao_yolo.export.runtimes import installed
from mao_yolo.inference.backends.base import Backend

if TYPE_CHECKING:
    from mao_yolo.models import CanvasDetector

MOST_BYTES = 2**30
_STRIDE = 32


class ConversionError(UserError):
    """A model that torch runs, but that cannot be exported or gives other results once it is."""


def load_checkpoint(path: Path, size: Size | None) -> "tuple[CanvasDetector, ModelCard]":
    """The model and its card, on a canvas of another size if one is given."""
    if not installed("torch") or not installed("mmyolo"):
        raise UserError(f"{path} is not an exported model. A checkpoint needs the full install, with torch.")

    from mmengine import Config

    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.engine.config import canvas_size

    checkpoint = Checkpoint.load(path)
    card = checkpoint.card
    if size not in (None, card.mapping.canvas_wh):
        rounded = canvas_size(Config({"size": size, "size_divisor": _STRIDE}))
        card = replace(card, mapping=card.mapping.resized(rounded))
    return checkpoint.build_model(), card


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


def converted(path: Path, size: Size | None, open_graph: Callable[[Path], Backend]) -> Backend:
    """A backend on the checkpoint's ONNX form. Only a conversion that agrees with torch is cached."""
    entry = cache_dir() / "converted" / f"{_key(path, size)}.onnx"
    with suppress(OSError):
        os.utime(entry)
    with suppress(UserError, OSError):  # a missing or damaged entry is made anew
        return open_graph(entry)
    model, card = load_checkpoint(path, size)

    from mao_yolo.export.stored import Description
    from mao_yolo.inference.exporting import check_against_torch, exported

    content = exported(model, Description(card), "onnx").SerializeToString()
    with TemporaryDirectory() as folder:
        (file := Path(folder, "model.onnx")).write_bytes(content)
        backend = open_graph(file)
    check_against_torch(backend, model)
    with suppress(OSError):  # a cache that cannot be written only costs time
        _store(content, entry)
    return backend
