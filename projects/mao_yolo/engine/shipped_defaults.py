"""Tells the values that a config's author chose from those that it inherits from a shipped config."""

import ast
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.engine.config import CONFIGS, read_config


def _source_files(cfg: Config) -> list[Path]:
    """List a config's files, bases first. In its `text`, mmengine puts each one's path above its source."""
    paths = (Path(line) for line in cfg.text.splitlines() if line.endswith(".py"))
    return [path for path in paths if path.is_absolute() and path.is_file()]


def _assigned_keys(file: Path) -> Iterator[str]:
    """Yield the dotted keys that a file plainly assigns: `data` and `data.root` for `data = dict(root=X)`."""
    for statement in ast.parse(file.read_bytes()).body:
        if isinstance(statement, ast.Assign):
            inner = [each.arg for each in getattr(statement.value, "keywords", ())]
            inner += [getattr(each, "value", None) for each in getattr(statement.value, "keys", ())]
            for name in (ast.unparse(target).removeprefix("_base_.") for target in statement.targets):
                yield from (name, *(f"{name}.{each}" for each in inner))


def _value(cfg: Config, key: str) -> Any:
    return reduce(lambda section, name: (section or {}).get(name), key.split("."), cfg)


def is_shipped_default(cfg: Config, key: str) -> bool:
    """Say whether a dotted key still has the value of a shipped config, which no file of the user's restates.

    A value that differs is the user's, however it was computed. Only an equal one needs the source text.
    """
    owner = next((file for file in reversed(_source_files(cfg)) if key in _assigned_keys(file)), None)
    if owner is None or not owner.resolve().is_relative_to(CONFIGS.resolve()):
        return False
    return _value(read_config(owner), key) == _value(cfg, key)
