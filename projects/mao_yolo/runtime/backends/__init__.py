"""The registry of backends. It imports none of them, so the command line can list them at no cost."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.export.libraries import installed

if TYPE_CHECKING:
    from mao_yolo.runtime.backends.base import Backend, BackendOptions

Opener = Callable[[Path, "BackendOptions"], "Backend"]


@dataclass(frozen=True)
class BackendEntry:
    """How to open one backend, and what it can run. See `register_backend`."""

    open: Opener
    reads: tuple[str, ...]
    package: str | None
    gpu: bool

    @property
    def available(self) -> bool:
        return self.package is None or installed(self.package)


BACKENDS: dict[str, BackendEntry] = {}


def register_backend(
    name: str, *, reads: tuple[str, ...], package: str | None = None, gpu: bool = False
) -> Callable[[Opener], Opener]:
    """Return a decorator that makes a class or a function the backend of that name.

    It will be called with a model's path and the `BackendOptions`, and must return a `Backend`.

    Args:
        reads: the kinds of file that it opens, its own first: `checkpoint`, `onnx` or `openvino`.
            A backend that reads `onnx` runs checkpoints too, which are converted for it.
        package: the package without which it is never the default.
        gpu: whether it takes a device other than the CPU.
    """

    def register(opener: Opener) -> Opener:
        BACKENDS[name] = BackendEntry(opener, reads, package, gpu)
        return opener

    return register


def backends_for(kind: str) -> list[str]:
    """Name the backends that run a kind of model, best first.

    An export prefers the backend whose own format it is in. Otherwise the order is that of registration.
    """
    if kind == "checkpoint":
        return [name for name, entry in BACKENDS.items() if {"checkpoint", "onnx"} & set(entry.reads)]
    able = [name for name, entry in BACKENDS.items() if kind in entry.reads]
    return sorted(able, key=lambda name: BACKENDS[name].reads.index(kind))


@register_backend("openvino", reads=("openvino", "onnx"), package="openvino")
def _open_openvino(path: Path, options: "BackendOptions") -> "Backend":
    from mao_yolo.runtime.backends.openvino import OpenVINOBackend

    return OpenVINOBackend(path, options)


@register_backend("onnxruntime", reads=("onnx",), package="onnxruntime")
def _open_onnxruntime(path: Path, options: "BackendOptions") -> "Backend":
    from mao_yolo.runtime.backends.onnxruntime import ONNXRuntimeBackend

    return ONNXRuntimeBackend(path, options)


@register_backend("torch", reads=("checkpoint",), package="torch", gpu=True)
def _open_torch(path: Path, options: "BackendOptions") -> "Backend":
    from mao_yolo.runtime.checkpoints import load_checkpoint

    model, card = load_checkpoint(path, options.size_wh)  # first, since it says so if torch is missing

    from mao_yolo.runtime.backends.pytorch import torch_backend

    return torch_backend(model, card, options)
