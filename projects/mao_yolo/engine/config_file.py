"""A run's `config.py`."""

import importlib.util
import keyword
import math
import sys
from pathlib import Path
from textwrap import fill
from typing import Any

from mmengine import Config

from mao_yolo.core.files import atomic_write
from mao_yolo.engine.config import parts
from mao_yolo.engine.keys import DATASETS, LOADERS
from mao_yolo.engine.run_folder import RunFolder

_WIDTH, _INDENT = 100, "    "


def _literal(value: Any, indent: str = "") -> str:
    """Return a value as config files write it, on one line if that is short enough."""
    inner = indent + _INDENT
    if isinstance(value, dict):
        as_arguments = all(
            isinstance(k, str) and k.isidentifier() and k.isascii() and not keyword.iskeyword(k)
            for k in value
        )
        start, end = ("dict(", ")") if as_arguments else "{}"
        items = [(f"{k}=" if as_arguments else f"{k!r}: ") + _literal(v, inner) for k, v in value.items()]
    elif isinstance(value, list | tuple):
        start, end = "[]" if isinstance(value, list) else ("(", ",)" if len(value) == 1 else ")")
        items = [_literal(item, inner) for item in value]
    else:
        return f'float("{value}")' if isinstance(value, float) and not math.isfinite(value) else repr(value)
    if "\n" not in (line := start + ", ".join(items) + end) and len(inner + line) < _WIDTH:
        return line
    numbers = not isinstance(value, dict) and all(isinstance(item, int | float) for item in value)
    body = fill(", ".join(items), _WIDTH, subsequent_indent=inner) if numbers else f",\n{inner}".join(items)
    return f"{start}\n{inner}{body},\n{indent}{end[-1]}"


def _module_folders(cfg: Config) -> list[str]:
    """Return the folders of the user's own modules in `custom_imports`, which lay beside their config."""
    imports, folders = cfg.get("custom_imports", {}).get("imports", ()), []
    for name in [imports] if isinstance(imports, str) else imports:
        package = name.partition(".")[0]
        if package != "mao_yolo" and (spec := importlib.util.find_spec(package)):
            folder = Path(next(iter(spec.submodule_search_locations or [spec.origin or ""]))).parent
            folders += [] if folder.is_relative_to(sys.prefix) else [str(folder)]
    return list(dict.fromkeys(folders))


def write_config(cfg: Config, folder: RunFolder) -> None:
    """Write a config that trains again as it is, from any directory, and a made split beside it.

    mmengine's own writer does not quote keys safely, and a class map's keys are users' text.
    """
    settings = cfg.to_dict() | {"work_dir": None, "device": None, "launcher": "none", "resume": False}
    settings.pop("experiment_name", None)
    if cfg.get("resume"):
        settings["load_from"] = None
    for dataset in parts([settings.get(name) for name in LOADERS], *DATASETS):
        if isinstance(made := dataset["data"].get("made_split"), dict):
            folder.write_json(folder.split.name, {"splits": made})
            dataset["data"]["made_split"] = str(folder.split)
    lines = [f"{key} = {_literal(value)}" for key, value in settings.items()]
    if folders := _module_folders(cfg):
        lines.insert(0, f"import sys\n\nsys.path += {folders!r}  # for custom_imports\n")
    with atomic_write(folder.config) as file:
        file.write("\n".join([*lines, ""]).encode())
