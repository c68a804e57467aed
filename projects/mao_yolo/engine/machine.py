"""The hardware and the versions that a result must be read with."""

import platform
import re
from importlib.metadata import version
from pathlib import Path

import torch

from mao_yolo.core.version import __version__
from mao_yolo.engine.hardware import cores, pick_device


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.is_file() and re.search(r"model name\s*: (.*)", listing.read_text())
    return named[1] if named else platform.processor() or platform.machine()


def describe_machine(device_name: str | None) -> dict[str, str]:
    device = pick_device(device_name)
    gpu = f"{torch.cuda.get_device_name(device)}, " if device.type == "cuda" else ""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("torch", "mmyolo", "mmdet", "mmengine"))
    return {
        "hardware": f"{gpu}{_processor()}, cores: {cores()}",
        "versions": f"mao-yolo {__version__}, Python {platform.python_version()}, {libraries}",
    }
