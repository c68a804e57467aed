"""Finding, loading and overriding configs."""

import copy
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mmengine import Config, DefaultScope
from mmengine.model import revert_sync_batchnorm
from mmengine.registry import MODELS

from mao_yolo.compat.config_bases import CONFIGS, base_path, import_from
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.files import StrPath
from mao_yolo.core.mapping import CanvasMapping, mapping_from_dict
from mao_yolo.engine.migrations import upgrade_config

_STOCK_VARIABLES = {
    "data_root": "data.root",
    "img_scale": "size",
    "max_epochs": "train_cfg.max_epochs",
    "train_pipeline": "augment",
}
"""Variables of MMYOLO's config files, which no Runner reads, and our key for each."""
_OPTIONAL_SECTIONS = {
    *("load_from", "resume", "auto_scale_lr", "compile", "find_unused_parameters", "model_wrapper_cfg"),
    *("log_processor", "log_level", "experiment_name", "custom_hooks", "param_scheduler", "sync_bn"),
}
_STOCK_DEFAULTS = {
    **dict.fromkeys(("work_dir", "device", "size", "pretrained", "precision")),
    **{
        "data": {},
        "launcher": "none",
        "default_scope": "mmdet",
        "size_follows_data": False,
        "randomness": {"seed": 0},
    },
}
"""The short keys that a stock config is given. None leaves the config's own choice as it is."""


def shipped_configs() -> dict[str, Path]:
    return {
        path.stem: path
        for path in sorted(CONFIGS.rglob("*.py"))
        if path.relative_to(CONFIGS).parts[0] not in ("_base_", "studies")
    }


def find_config(name: StrPath) -> Path:
    """Return the file for a path, a bare name, or a library's config such as `mmyolo::yolox/NAME.py`."""
    if Path(name).is_file():
        if Path(name).suffix != ".py":
            raise UserError(f"{name} is not a config: configs are .py files.")
        return Path(name)
    if "::" in str(name):
        with config_errors(str(name)):
            path = Path(base_path(str(name), "")[0])
        if not path.is_file():
            raise UserError(f"There is no config {name}.")
        return path
    shipped, stem = shipped_configs(), str(name).removesuffix(".py")
    if stem in shipped:
        return shipped[stem]
    raise unknown("config", name, shipped)


@contextmanager
def config_errors(section: str) -> Iterator[None]:
    """Report what goes wrong while a config's section is built as a mistake in that section."""
    try:
        yield
    except UserError:
        raise
    except (TypeError, KeyError, ValueError, AssertionError, RuntimeError, ImportError) as error:
        raise UserError(f"The config's `{section}` is wrong: {error}") from error


def read_config(path: Path) -> Config:
    """Run a config file. Its `custom_imports` may name modules that lie beside it."""
    import_from(path.parent)
    try:
        return Config.fromfile(path)
    except Exception as error:  # a config is code, and can raise anything
        raise UserError(f"{path}: {type(error).__name__}: {error}") from error


def is_stock(cfg: Config) -> bool:
    """Say whether a config is MMYOLO's or MMDetection's, and not built on one of ours."""
    return not {"augment", "size_divisor"} <= cfg.keys()


def walk(settings: Any) -> Iterator[Any]:
    """Yield every dictionary, list and value in nested settings, each before its content."""
    yield settings
    if isinstance(settings, dict | list | tuple):
        for item in list(settings.values() if isinstance(settings, dict) else settings):
            yield from walk(item)


def parts(settings: Any, *types: str) -> list[dict[str, Any]]:
    """Return the parts in nested settings: those of the given types, or else all that have a type."""
    typed = [each for each in walk(settings) if isinstance(each, dict) and "type" in each]
    return [each for each in typed if not types or str(each["type"]).rpartition(".")[2] in types]


def _check_variables(cfg: Config) -> None:
    """Refuse MMYOLO's variables where nothing uses them, since their author expects an effect."""
    for name in _STOCK_VARIABLES.keys() & cfg.keys():
        value, key = plain(cfg.pop(name)), _STOCK_VARIABLES[name]
        users = [cfg.get(key.partition(".")[0]), *(cfg[each] for each in cfg if each.endswith("_dataloader"))]
        if name == "max_epochs":
            users = [(cfg.get("train_cfg") or {}).get(name)]
        if not any(
            each == value or (isinstance(each, str) and each.startswith(str(value)))
            for each in walk(plain(users))
        ):
            raise UserError(f"MMYOLO's `{name}` has no effect here. Use `{key}` instead.")


def apply_overrides(cfg: Config, overrides: Mapping[str, Any]) -> None:
    """Change a config by dotted keys, such as `train_cfg.max_epochs`."""
    for key, value in overrides.items():
        section = key.partition(".")[0]
        if section in _STOCK_VARIABLES:
            raise UserError(
                f"MMYOLO's `{section}` has no effect here. Use `{_STOCK_VARIABLES[section]}` instead."
            )
        if key == "size" and value == "auto":  # the config's own size still gives the long side
            key, value = "size_follows_data", True
        if section not in (sections := {*cfg, *_OPTIONAL_SECTIONS}):
            raise unknown("config section", section, sections)
        with config_errors(key):
            cfg.merge_from_dict({key: os.fspath(value) if isinstance(value, Path) else copy.deepcopy(value)})


def load_config(config: StrPath | Config, overrides: Mapping[str, Any] | None = None) -> Config:
    """Return a detector's config, ours or a stock one, with the overrides applied. A `Config` is copied."""
    given = config if isinstance(config, Config) else read_config(find_config(config))
    # mmengine prints a config for every checkpoint, and would take a second each time to tidy the text.
    cfg = Config(given.to_dict(), given.text or " ", given.filename, format_python_code=False)
    if not ("model" in cfg and {"train_dataloader", "test_dataloader"} & cfg.keys()):
        raise UserError(f"{cfg.filename} is not a detector's config: it needs a model and data loaders.")
    if is_stock(cfg):
        if any(part.get("checkpoint") == cfg.get("pretrained") for part in parts(cfg.model, "Pretrained")):
            cfg.pretrained = None  # only a variable of the file, for its backbone's `init_cfg`
        cfg.merge_from_dict(copy.deepcopy({k: v for k, v in _STOCK_DEFAULTS.items() if k not in cfg}))
    else:
        _check_variables(cfg)
        upgrade_config(cfg)
    apply_overrides(cfg, overrides or {})
    return cfg


def config_name(cfg: Config) -> str:
    return Path(cfg.filename or "config").stem


def plain(section: Any) -> Any:
    """Return a config or a part of it as dicts, lists, strings and numbers."""
    return json.loads(json.dumps(section.to_dict() if isinstance(section, Config) else section, default=str))


def canvas_mapping(size: Sequence[int], focus: Mapping[str, Any] | None) -> CanvasMapping:
    """Return the mapping that a data set's or transform's `size` and fitted `focus` describe."""
    return mapping_from_dict({"kind": "letterbox", **(focus or {}), "canvas_wh": tuple(size)})


def build_model(cfg: Config) -> Any:
    """Build a config's model, ours or a stock one, for one process on the CPU. No weights are loaded."""
    with config_errors("model"), DefaultScope.overwrite_default_scope(cfg.default_scope):
        return revert_sync_batchnorm(MODELS.build(cfg.model))
