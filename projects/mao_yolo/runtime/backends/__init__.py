"""The runtimes, and the choice among them."""

import ctypes
import logging
import sys
from pathlib import Path

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.threads import default_threads
from mao_yolo.export.runtimes import installed
from mao_yolo.export.stored import kind_of
from mao_yolo.runtime import cache
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.backends.onnxruntime import ONNXRuntimeBackend
from mao_yolo.runtime.backends.openvino import OpenVINOBackend
from mao_yolo.runtime.loading import load_checkpoint

CHOICES = {
    "checkpoint": ("openvino", "onnxruntime", "torch"),
    "onnx": ("onnxruntime", "openvino"),
    "openvino": ("openvino",),
}
"""The backends that run each kind of model on a CPU. The default is the first that is installed."""


def _on_gpu(device: str | None) -> bool:
    """Asks torch only where there is a CUDA driver, since importing it takes seconds."""
    if device is not None:
        return str(device) != "cpu"
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        import torch
    except (OSError, ImportError):
        return False
    return torch.cuda.is_available()


def _open_torch(
    path: Path, device: str | None, size: Size | None, threads: int | None, half: bool | None
) -> Backend:
    model, card = load_checkpoint(path, size)

    from mao_yolo.engine.hardware import pick_device
    from mao_yolo.runtime.backends.pytorch import CudaBackend, TorchBackend

    if (chosen := pick_device(device)).type == "cpu":
        return TorchBackend(model, card, threads)
    return CudaBackend(model, card, chosen, half is not False)


def open_backend(
    path: Path,
    device: str | None,
    name: str | None,
    size: Size | None,
    threads: int | None,
    half: bool | None,
    tune: bool,
) -> Backend:
    """The arguments are `Detector`'s."""
    kind = kind_of(path)
    if name is not None and name not in CHOICES["checkpoint"]:
        raise unknown("backend", name, CHOICES["checkpoint"])
    if name is not None and name not in CHOICES[kind]:
        raise UserError(f"{path} is an export, which {name} cannot run. Choose {' or '.join(CHOICES[kind])}.")
    if kind == "checkpoint" and name is None and _on_gpu(device):
        name = "torch"
    chosen = name or next(filter(installed, CHOICES[kind]), CHOICES[kind][0])
    if chosen == "torch":
        return _open_torch(path, device, size, threads, half)
    if device is not None and str(device) != "cpu":
        raise UserError(f'{chosen} runs on the CPU, not on "{device}". A GPU needs a checkpoint and torch.')

    def open_graph(file: Path, rounded: bool) -> Backend:
        count = threads or default_threads()
        if chosen == "openvino":
            return OpenVINOBackend(file, count, tune, rounded)
        return ONNXRuntimeBackend(file, count)

    if kind != "checkpoint":
        backend = open_graph(path, bool(half))
        if size not in (None, canvas := backend.card.mapping.canvas_wh):
            raise UserError(f"{path} is fixed at {canvas[0]}x{canvas[1]}. For another size, export it again.")
        return backend
    try:
        return cache.converted(path, size, bool(half), open_graph)
    except cache.ConversionError as error:
        if name is not None:
            raise
        logging.getLogger(__name__).warning("%s\nIt runs in torch instead.", error)
        return _open_torch(path, device, size, threads, half)
