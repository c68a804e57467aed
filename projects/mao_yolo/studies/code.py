"""The source files that decide a run's result, so that no run outlives an edit of one of them."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Self

import torch
from mmengine import Config

from mao_yolo.core.source_digest import custom_sources, package_sources, source_digest
from mao_yolo.engine.config import build_model

_TRAINING = ("compat", "core", "data/transforms", "engine", "models")


def _with_imports(modules: Iterable[str]) -> set[str]:
    """Those of the modules that are this package's, and the ones that their imported names come from."""
    waiting, found = set(modules), set()
    while waiting:
        name = waiting.pop()
        if name.startswith("mao_yolo.") and name not in found and not hasattr(sys.modules[name], "__path__"):
            found.add(name)
            for value in vars(sys.modules[name]).values():
                owner = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
                waiting.add(str(owner))
    return found


def _defines_layers(name: str) -> bool:
    values = vars(import_module(name)).values()
    classes = (value for value in values if isinstance(value, type) and value.__module__ == name)
    return any(issubclass(each, torch.nn.Module) for each in classes)


def _run_sources(cfg: Config) -> dict[str, Path]:
    """The user's modules that a resolved config uses, and this package's code for training.

    Layers that the model does not have are left out, with the lists of them in `__init__.py`, so that work
    on one block does not train the rows without it again.
    """
    with torch.random.fork_rng([]):
        layers = build_model(cfg).modules()
    used = _with_imports(base.__module__ for layer in layers for base in type(layer).__mro__)

    def matters(file: str) -> bool:
        if not file.startswith("models/"):
            return True
        name = f"mao_yolo.{file.removesuffix('.py').replace('/', '.')}"
        return name in used or not (name.endswith("__init__") or _defines_layers(name))

    own = {name: file for name, file in package_sources(*_TRAINING).items() if matters(name)}
    return own | custom_sources(cfg.to_dict())


@dataclass(frozen=True)
class SourceCode:
    """A run's source files by name, and their digest at the time of planning."""

    files: dict[str, Path]
    digest: str

    @classmethod
    def of(cls, cfg: Config) -> Self:
        return cls(files := _run_sources(cfg), source_digest(files))

    @property
    def edited(self) -> bool:
        return not all(map(Path.is_file, self.files.values())) or source_digest(self.files) != self.digest
