"""mmengine's checkpoint loaders, made to work on today's torch without running what a file holds.

From a file, torch's safe mode refuses mmengine's own checkpoints, which pickle their log buffers. From an
address, torch unpickles anything. And to resume, mmengine executes a checkpoint's `meta["config"]`.
"""

import hashlib
import pickle
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import mmengine.runner.checkpoint
import torch

from mao_yolo.compat.unpickle import load_inert
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import cache_dir


def check_intact(path: Path) -> None:
    """torch stores a checksum with each tensor, and does not look at it when it loads one."""
    if zipfile.is_zipfile(path):
        with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
            if archive.testzip() is None:
                return
        raise UserError(f"{path} is damaged: a part of it does not match its checksum.")


def load_file(filename: str | Path, map_location: Any = "cpu") -> Any:
    """A checkpoint's tensors and plain values. Any other object in it becomes an inert record."""
    path = Path(filename).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no checkpoint {path}.")
    check_intact(path)
    try:
        content = torch.load(path, map_location, weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError):
        content = load_inert(path, map_location)
    if isinstance(content, dict) and isinstance(content.get("meta"), dict):
        content["meta"].pop("config", None)
    return content


def _load_url(url: str, map_location: Any = "cpu", progress: bool = False, **ignored: Any) -> Any:
    path = cache_dir() / "weights" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.pth"
    if not path.is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            torch.hub.download_url_to_file(url, str(path), progress=progress)
        except OSError as error:
            raise UserError(
                f"Could not download {url}: {error}\nUse --pretrained FILE or --pretrained none."
            ) from error
    return load_file(path, map_location)


def install() -> None:
    mmengine.runner.checkpoint.CheckpointLoader.register_scheme("", load_file, force=True)
    mmengine.runner.checkpoint.load_url = _load_url
