"""Makes sure that a resumed run is the run it continues."""

import hashlib
from collections.abc import Iterator
from typing import Any

from mao_yolo.core.errors import UserError
from mao_yolo.engine.config import plain
from mao_yolo.engine.plan import Plan
from mao_yolo.engine.trust import untrusted_types

# Where things lie and how they are shown or loaded; none of it changes what is learnt.
_FREE = (
    *("work_dir", "device", "launcher", "pretrained", "precision", "log_level", "visualizer"),
    *("data.root", "data.images", "data.cache_gb", "train_dataloader.num_workers", "val_dataloader"),
    *("default_hooks.logger", "train_cfg.val_interval"),
)


def _leaves(settings: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if prefix + key not in _FREE:
            yield from (
                _leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
            )


def identity(plan: Plan, world_size: int) -> dict[str, Any]:
    """All that decides a run's course."""
    labels = hashlib.sha256()
    for annotation in (*plan.train.annotations, *plan.val.annotations):
        labels.update(annotation.boxes.tobytes() + annotation.labels.tobytes())
    facts = {"the classes": list(plan.card.classes), "the number of processes": world_size}
    return facts | dict(_leaves(plain(plan.cfg))) | {"the labels' checksum": labels.hexdigest()[:16]}


def check_same_run(then: dict[str, Any], now: dict[str, Any]) -> None:
    for key in then | now:
        if then.get(key) != now.get(key):
            raise UserError(
                f"This is not the run that was interrupted: {key} was {then.get(key)} and is now "
                f"{now.get(key)}. For other settings, start a new run with its last.pth as --pretrained."
            )


def remembered(overrides: dict[str, Any]) -> dict[str, Any]:
    """The stored flags that need not be typed again: all but those naming code to run or the machine."""
    return {
        key: value
        for key, value in overrides.items()
        if key not in ("work_dir", "device", "launcher") and not list(untrusted_types({key: value}))
    }
