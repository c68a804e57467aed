"""Chooses the backend for a model's file, and opens it."""

import ctypes
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.mapping import Letterbox, ShapedLetterbox
from mao_yolo.core.model_files import check_seal, model_kind
from mao_yolo.core.notes import Notify
from mao_yolo.export.errors import ConversionError
from mao_yolo.runtime.backends import BACKENDS, backends_for
from mao_yolo.runtime.backends.any_canvas import AnyCanvasBackend
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import rounding_notes
from mao_yolo.runtime.conversion import open_converted
from mao_yolo.runtime.ready import find_model

if TYPE_CHECKING:
    from mmengine import Config


def _has_gpu() -> bool:
    """Ask torch only where there is a CUDA driver, since importing it takes seconds."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        from mao_yolo.engine.hardware import default_device
    except (OSError, ImportError):
        return False
    return default_device() != "cpu"


def usable_backends(kind: str, device: str | None) -> list[str]:
    """Name the installed backends that run a kind of model on the device, best first.

    If there is none, the best one is named all the same, so that opening it says what is missing.
    """
    able = backends_for(kind)
    if device not in (None, "cpu"):
        able = [name for name in able if BACKENDS[name].gpu] or able
    return [name for name in able if BACKENDS[name].available] or able[:1]


def _default_backend(kind: str, device: str | None) -> str:
    if device is None and any(BACKENDS[name].gpu for name in backends_for(kind)) and _has_gpu():
        device = "cuda"
    return usable_backends(kind, device)[0]


def _open(path: Path, kind: str, name: str, options: BackendOptions) -> Backend:
    if name not in BACKENDS:
        raise unknown("backend", name, BACKENDS)
    if name not in (able := backends_for(kind)):
        what = "a checkpoint" if kind == "checkpoint" else "an export"
        raise UserError(f"{path} is {what}, which {name} cannot run. Choose {' or '.join(able)}.")
    entry = BACKENDS[name]
    if options.device not in (None, "cpu") and not entry.gpu:
        raise UserError(
            f'{name} runs on the CPU, not on "{options.device}". A GPU needs a checkpoint and torch.'
        )
    if kind not in entry.reads:
        return open_converted(path, name, options)
    backend = entry.open(path, options)  # first, since it says better what is wrong with a file
    if kind != "checkpoint":
        check_seal(path, kind)
    return backend


def open_backend(path: Path, name: str | None, options: BackendOptions, notify: Notify) -> Backend:
    """Open a checkpoint, an export or a ready model in the backend of that name, or else in the best one.

    If no backend is named, a checkpoint that cannot be converted runs in torch, and `notify` is told.
    """
    kind = model_kind(path := find_model(path))
    try:
        backend = _open(path, kind, name or _default_backend(kind, options.device), options)
    except ConversionError as error:
        if name:
            raise
        notify(f"{error}\nIt runs in torch instead.")
        backend = _open(path, kind, "torch", options)
    if kind != "checkpoint" and options.size_wh not in (None, canvas := backend.card.mapping.canvas_wh):
        raise UserError(f"{path} is fixed at {canvas[0]}x{canvas[1]}. For another size, export it again.")
    for note in rounding_notes(options.size_wh, backend.card):
        notify(note)
    if isinstance(backend.card.mapping, ShapedLetterbox):
        return AnyCanvasBackend(
            backend, lambda canvas_wh: open_backend(path, name, replace(options, size_wh=canvas_wh), notify)
        )
    mapping = backend.card.mapping
    is_oblong_letterbox = type(mapping) is Letterbox and len(set(mapping.canvas_wh)) > 1
    if kind == "checkpoint" and options.size_wh is None and is_oblong_letterbox:
        # The file is read now, since a training run may replace it before another canvas is needed.
        return AnyCanvasBackend(backend, partial(_reopen, path.read_bytes(), name, options, notify))
    return backend


def _reopen(
    checkpoint: bytes, name: str | None, options: BackendOptions, notify: Notify, canvas_wh: Size
) -> Backend:
    notify(
        "Images of another shape get a {}x{} canvas, which keeps the scale of training.".format(*canvas_wh)
    )
    with TemporaryDirectory() as folder:
        (path := Path(folder, "checkpoint.pth")).write_bytes(checkpoint)
        return open_backend(path, name, replace(options, size_wh=canvas_wh), notify)


def open_stock(path: Path, cfg: "Config", name: str | None, options: BackendOptions) -> Backend:
    """Open the checkpoint of a stock MMYOLO or MMDetection config."""
    if model_kind(path) != "checkpoint" or name not in (None, "torch"):
        raise UserError("A stock model runs only from its checkpoint, and only in torch.")

    from mao_yolo.runtime.backends.stock import StockBackend

    return StockBackend(path, cfg, options)
