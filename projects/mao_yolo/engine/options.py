"""The arguments that training workflows share, as a config's file and its overrides."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from mao_yolo.core.arguments import as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.files import StrPath, last_checkpoint
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import find_config


def _absolute(path: StrPath | None) -> str | None:
    return None if path is None else str(Path(path).absolute())


def config_overrides(
    *,
    data: StrPath | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: str | None = None,
    size: Size | int | Literal["auto"] | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    pretrained: StrPath | None = None,
    seed: int | None = None,
    device: str | None = None,
    amp: bool | None = None,
    work_dir: StrPath | None = None,
    launcher: str | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    resume: bool = False,
) -> dict[str, Any]:
    """The given arguments by the config's dotted keys. Each is a short way to write one of `cfg_options`.

    With other data and no size, the canvas follows the data, unless a run is being resumed.
    """
    given = {
        "precision": None if amp is None else "auto" if amp else "float32",
        "data.root": _absolute(data),
        "data.images": _absolute(images),
        "data.class_map": class_map and dict(class_map),
        "data.unlabelled": unlabelled,
        "size": size if size is None or (isinstance(size, str) and size == "auto") else as_size("size", size),
        "work_dir": _absolute(work_dir),
        "train_cfg.max_epochs": epochs,
        "train_dataloader.batch_size": batch_size,
        "pretrained": pretrained and os.fspath(pretrained),
        "randomness.seed": seed,
        "device": device,
        "launcher": launcher,
    }
    overrides = dict(cfg_options or {}) | {key: value for key, value in given.items() if value is not None}
    if "data.root" in overrides and "size" not in overrides and not resume:
        overrides.setdefault("size_follows_data", True)
    return overrides


def config_to_resume(name: StrPath, work_dir: StrPath | None) -> Path:
    """Return the file of a config. A bare name may leave off the data set that its interrupted run has."""
    if Path(name).is_file() or "::" in str(name):
        return find_config(name)
    folders = (
        [Path(work_dir)]
        if work_dir
        else [Path("work_dirs", f"{name}{end}") for end in ("", "_kitti", "_voc")]
    )
    last = next(filter(None, map(last_checkpoint, folders)), None)
    stored = Checkpoint.load(last).card.name if last else ""
    return find_config(stored if stored.rpartition("_")[0] == str(name) else name)
