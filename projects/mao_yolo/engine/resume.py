"""Makes sure that a resumed run is the run it continues."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.compat.checkpoints import load_file
from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.data.fingerprints import unpack
from mao_yolo.engine import keys
from mao_yolo.engine.config import plain
from mao_yolo.engine.depth import copy_depth
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.training_images import among
from mao_yolo.engine.trust import untrusted_types

_PER_START = ("work_dir", "device", "launcher", "resume", "load_from")
_FREE = {
    *(
        *_PER_START,
        "experiment_name",
        "pretrained",
        "precision",
        "log_level",
        "visualizer",
        "derived",
        *("copied_data", "copied_size", "copied_augment"),
        "provenance",
    ),
    *("train_dataloader.dataset.focus.view_across", "train_dataloader.dataset.focus.view_down"),
    *(
        "data.root",
        "data.images",
        "data.cache_gb",
        "optim_wrapper.type",
        "val_dataloader",
        "test_dataloader",
        "val_evaluator",
        "test_evaluator",
    ),
    *(
        f"train_dataloader.{key}"
        for key in ("num_workers", "persistent_workers", "pin_memory", "dataset.cache_gb")
    ),
    *("custom_imports", "default_hooks.logger", "default_hooks.checkpoint", "train_cfg.val_interval"),
}
"""Where things lie and how they are shown or loaded. None of it changes what is learnt."""


def _leaves(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if (name := prefix + key) not in _FREE and not name.endswith("dataset.data"):
            yield from _leaves(value, f"{name}.") if isinstance(value, dict) else [(name, value)]


def labels_checksum(*splits: Split) -> str:
    digest = hashlib.sha256()
    for annotation in (each for split in splits for each in split.annotations):
        digest.update(annotation.boxes.tobytes() + annotation.labels.tobytes())
    return digest.hexdigest()[:16]


def identity(cfg: Config, world_size: int) -> dict[str, Any]:
    """Return all that decides the course of a run with that resolved config."""
    known = cfg.get("provenance", {})
    facts = {"the classes": plain(known.get("classes")), "the number of processes": world_size}
    return facts | dict(_leaves(plain(cfg))) | {"the labels' checksum": known.get("labels_checksum")}


def load_resumable(path: Path) -> dict[str, Any]:
    """Return the content of a checkpoint that holds the state of its training."""
    content = load_file(path)
    if not (isinstance(content, dict) and (content.get("training") or "optimizer" in content)):
        raise UserError(f"{path} holds weights alone, so there is nothing to resume.")
    return content


def checkpoint_to_resume(cfg: Config) -> dict[str, Any] | None:
    """Return what a config with `resume` continues from, and make that its `load_from`."""
    if not cfg.get("resume"):
        return None
    if not cfg.get("load_from"):
        last = RunFolder(Path(cfg.work_dir or ".")).last
        if not last.is_file():  # as in mmengine, a job that is always started with --resume begins afresh
            cfg.resume = False
            return None
        cfg.load_from = str(last)
    return load_resumable(Path(cfg.load_from))


def _keep_level_weights(cfg: Config, stored: dict[str, Any]) -> None:
    """Version 1 gave a level at stride 4 YOLOv5's objectness weights, and a run keeps those to its end."""
    head, stages = stored["model"]["bbox_head"], stored["model"]["backbone"].get("out_indices", ())
    weights = head.get("obj_level_weights")
    if stored.get("version") == 1 and head["type"] == "YOLOv5CanvasHead" and 1 in stages:
        weights = weights or {3: [4.0, 1.0, 0.4], 4: [4.0, 1.0, 0.25, 0.06]}.get(len(stages))
    keys.derive(cfg, "model.bbox_head.obj_level_weights", weights)


def keep_chosen_settings(cfg: Config, stored: dict[str, Any]) -> None:
    """Give a resumed run what was chosen for it at its start, which today's defaults may not repeat."""
    then = stored.get("training", {}).get("identity", {})
    rates = ("optim_wrapper.optimizer.lr", "optim_wrapper.head_lr_factor", "default_hooks.ema.momentum")
    for key in ("train_cfg.max_epochs", *rates):
        if keys.is_unset(cfg, key):
            keys.derive(cfg, key, then.get(key))
    if keys.is_unset(cfg, share := "default_hooks.ema.start_share"):
        keys.derive(cfg, share, then.get(share) or 0)
    if "model" in stored:
        copy_depth(cfg, stored["model"])
        _keep_level_weights(cfg, stored)
    if stored.get("version") == 1:
        cfg.data.setdefault("ignored", "background")


def check_same_run(stored: dict[str, Any], now: dict[str, Any]) -> None:
    """Compare a checkpoint's `identity`, if it has one, with that of the run about to continue it."""
    if not (then := stored.get("training", {}).get("identity")):
        return
    # Version 1 knew only the short keys, and the usual ones follow from those.
    for key in [key for key in then if key in now] if stored.get("version") == 1 else then | now:
        if (then.get(key) or None) != (now.get(key) or None):
            raise UserError(
                f"This is not the run that was interrupted: {key} was {then.get(key)} and is now "
                f"{now.get(key)}. For other settings, start a new run with its last.pth as --pretrained."
            )


def check_same_images(train: Split, stored_data: dict[str, Any]) -> None:
    """The same labels may lie beside other pictures."""
    if stored_data.get("trained_on"):
        known = set(among(train, unpack(stored_data["trained_on"])))
        for annotation in (each for each in train.annotations if each.id not in known):
            raise UserError(
                f"This is not the run that was interrupted: it did not train on {annotation.image}. "
                "For other images, start a new run with its last.pth as --pretrained."
            )


def remembered(stored: dict[str, Any]) -> dict[str, Any]:
    """Return the flags of a checkpoint's run, but for those that name code to run or the machine."""
    return {
        key: value
        for key, value in stored.get("training", {}).get("overrides", {}).items()
        if key.partition(".")[0] not in (*_PER_START, "custom_imports", "provenance")
        and not list(untrusted_types({key: value}))
    }
