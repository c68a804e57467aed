"""Settings that suit the machine: device, precision, threads and loader workers."""

import ctypes
import os
import platform
import sys

import cv2
import torch

from mao_yolo.core.cores import usable_cores
from mao_yolo.core.errors import UserError, unknown

PRECISIONS = ("auto", "float32", "bfloat16", "float16")


def pick_device(name: str | None) -> torch.device:
    """`cpu`, `cuda`, `cuda:N` or just `N`; by default CUDA where there is one."""
    name = str(name if name is not None else "cuda" if torch.cuda.is_available() else "cpu")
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
    return torch.device("cuda", number)


def pick_precision(name: str, device: torch.device) -> str:
    """`auto` is 16 bits wherever the hardware computes in them, since emulating them is slower."""
    if name not in PRECISIONS:
        raise unknown("precision", name, PRECISIONS)
    if name != "auto":
        return name
    if device.type == "cuda":
        return "bfloat16" if torch.cuda.get_device_capability(device) >= (8, 0) else "float16"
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
