"""Reads what a training run recorded in its JSON files."""

import json
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import UserError

VERSION = 1


def read_run_file(file: Path) -> dict[str, Any]:
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] != VERSION:
            raise UserError(f"{file} has version {stored['version']}, and this release reads {VERSION}.")
    except (ValueError, KeyError, TypeError):
        raise _damaged(file) from None
    return stored


def read_history(path: Path) -> list[dict[str, Any]]:
    """The epochs in a run's `history.json`, given the file or its work directory."""
    file = path / "history.json" if path.is_dir() else path
    if not file.is_file():
        raise UserError(
            f"{file} does not exist. Give the work directory of a run that has finished an epoch."
        )
    try:
        return [{**epoch, "epoch": int(epoch["epoch"])} for epoch in read_run_file(file)["epochs"]]
    except (ValueError, KeyError, TypeError):
        raise _damaged(file) from None


def _damaged(file: Path) -> UserError:
    return UserError(f"{file} is not a training run's history.json or result.json, or is cut off.")
