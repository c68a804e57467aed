"""Settings that suit the machine: device, precision, threads and loader workers."""

import ctypes
import logging
import os
import platform
import re
import sys
from functools import cache
from threading import Lock
from typing import Any

import cv2
import torch

from mao_yolo.core.cores import usable_cores
from mao_yolo.core.errors import UserError, unknown

PRECISIONS = ("auto", "float32", "bfloat16", "float16")

_NO_FLOAT16 = re.compile(r"GTX 16[356]0|\bT(400|500|550|600|1000|1200|2000)\b")
"""The TU116 and TU117 cards, on which convolutions in float16 can give NaN."""


class _ExactFloat32:
    """A context that turns off TF32, with its 10 bits of mantissa, until the last thread has left it."""

    def __init__(self) -> None:
        self._lock, self._inside = Lock(), 0
        self._switches: list[Any] = [torch.backends.cudnn.conv, torch.backends.cuda.matmul]  # type: ignore[attr-defined]

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._usual = [each.fp32_precision for each in self._switches]
                for each in self._switches:
                    each.fp32_precision = "ieee"
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                for each, usual in zip(self._switches, self._usual, strict=True):
                    each.fp32_precision = usual


exact_float32 = _ExactFloat32()


@cache
def _gpu_fault(number: int) -> str | None:
    """Run a tiny kernel, once. torch also lists a card that its build has no kernels for."""
    try:
        torch.ones(1, device=f"cuda:{number}").add(1).item()
    except (RuntimeError, AssertionError) as error:
        return (
            f"cuda:{number} cannot run this build of torch: {str(error).splitlines()[0]}\n"
            "Install a build that suits the card and its driver; see docs/install.md."
        )
    return None


@cache
def default_device() -> str:
    """Return this process's GPU if it works, and otherwise the CPU, with a warning if there is a GPU."""
    if not torch.cuda.device_count():
        return "cpu"
    if fault := _gpu_fault(int(os.environ.get("LOCAL_RANK", "0"))):
        logging.getLogger(__name__).warning("%s Until then the CPU is used.", fault)
    return "cpu" if fault else "cuda"


def has_float16(device: torch.device) -> bool:
    return not _NO_FLOAT16.search(torch.cuda.get_device_name(device))


def pick_device(name: str | None) -> torch.device:
    """`cpu`, `cuda`, `cuda:N` or just `N`; by default a GPU if there is one that works."""
    name = str(default_device() if name is None else name)
    kind, _, index = (f"cuda:{name}" if name.isdecimal() else name).partition(":")
    if kind == "cpu":
        return torch.device("cpu")
    if kind != "cuda" or not (index or "0").isdecimal():
        raise UserError(f'The device must be "cpu", "cuda" or "cuda:N", not "{name}".')
    number = int(index or os.environ.get("LOCAL_RANK", "0"))
    if number >= torch.cuda.device_count():
        raise UserError(
            f"There is no cuda:{number}: torch sees {torch.cuda.device_count()} GPUs. Try --device cpu."
        )
    if fault := _gpu_fault(number):
        raise UserError(f"{fault} Or use --device cpu.")
    return torch.device("cuda", number)


def pick_precision(name: str, device: torch.device) -> str:
    """`auto` is 16 bits wherever the hardware computes in them, since emulating them is slower."""
    if name not in PRECISIONS:
        raise unknown("precision", name, PRECISIONS)
    if name != "auto":
        return name
    if device.type == "cuda" and torch.cuda.get_device_capability(device) >= (8, 0):
        return "bfloat16"
    if device.type == "cuda":
        return "float16" if has_float16(device) else "float32"
    return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"


def cores() -> int:
    """This process's share of the cores that it may use."""
    return max(usable_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)), 1)


def pick_workers(device: torch.device) -> int:
    """A GPU needs feeding. A CPU is so much slower than the loader that only a large one spares it cores."""
    if sys.platform != "linux":  # without fork, every worker would get a copy of the image cache
        return 0
    return min(cores() - 1, 12) if device.type == "cuda" else cores() // 16


def tune_process(device: torch.device, workers: int) -> None:
    """Process-wide settings for training."""
    cv2.setNumThreads(1)  # its pool would fight torch's for the cores
    if device.type == "cuda":
        os.environ.setdefault(
            "CUBLAS_WORKSPACE_CONFIG", ":4096:8"
        )  # older torch needs it to be deterministic
        torch.cuda.set_device(device)
        return
    torch.set_num_threads(max(min(torch.get_num_threads(), cores() - workers), 1))
    if platform.libc_ver()[0] == "glibc":
        # Keep freed activations for the next step, instead of having the kernel zero new pages each time.
        mmap_threshold, trim_threshold = -3, -1
        for option in (mmap_threshold, trim_threshold):
            ctypes.CDLL(None).mallopt(option, 1 << 30)
