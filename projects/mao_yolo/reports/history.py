"""Reads what a training run recorded for each epoch."""

import json
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import UserError

VERSION = 1


def read_history(path: Path) -> list[dict[str, Any]]:
    """The epochs in a run's `history.json`, given the file or its work directory."""
    file = path / "history.json" if path.is_dir() else path
    if not file.is_file():
        raise UserError(
            f"{file} does not exist. Give the work directory of a run that has finished an epoch."
        )
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] != VERSION:
            raise UserError(f"{file} has version {stored['version']}, and this release reads {VERSION}.")
        return [{**epoch, "epoch": int(epoch["epoch"])} for epoch in stored["epochs"]]
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{file} is not a training run's history.json, or is cut off.") from None
