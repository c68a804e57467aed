"""Chooses the backend for a model's file, and opens it."""

import ctypes
import sys
from pathlib import Path

from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.model_files import model_kind
from mao_yolo.core.notes import Notify
from mao_yolo.export.errors import ConversionError
from mao_yolo.runtime.backends import BACKENDS, backends_for
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.checkpoints import rounding_notes
from mao_yolo.runtime.conversion import open_converted


def _has_gpu() -> bool:
    """Ask torch only where there is a CUDA driver, since importing it takes seconds."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        import torch
    except (OSError, ImportError):
        return False
    return torch.cuda.is_available()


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
    return entry.open(path, options) if kind in entry.reads else open_converted(path, entry.open, options)


def open_backend(path: Path, name: str | None, options: BackendOptions, notify: Notify) -> Backend:
    """Open a checkpoint or an export in the backend of that name, or else in the best one.

    If no backend is named, a checkpoint that cannot be converted runs in torch, and `notify` is told.
    """
    kind = model_kind(path)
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
    return backend
