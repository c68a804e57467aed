"""Finding, loading and overriding configs."""

import json
from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.compat.config_bases import CONFIGS, import_from
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.data.canvas import is_low
from mao_yolo.data.presets import PRESETS

MAX_SIDE = 8192

_STOCK_KEYS = {
    "load_from": "`pretrained`",
    "resume": "the flag --resume",
    "param_scheduler": "`default_hooks.param_scheduler`",
    "auto_scale_lr": "`optim_wrapper.optimizer.lr`",
    "data_root": "`data.root`",
    "img_scale": "`size`",
    "max_epochs": "`train_cfg.max_epochs`",
    "train_pipeline": "`augment`",
    "test_dataloader": "`mao-yolo test --split`",
    **dict.fromkeys(("val_evaluator", "test_evaluator"), "`data.protocol`"),
}


def shipped_configs() -> dict[str, Path]:
    return {
        path.stem: path
        for path in sorted(CONFIGS.rglob("*.py"))
        if path.relative_to(CONFIGS).parts[0] not in ("_base_", "studies")
    }


def find_config(name: str | Path, suffix: str | None = None) -> Path:
    """The file for a path or a bare name.

    With `suffix`, the name may leave its data set off; the config for that data set is preferred.
    """
    if Path(name).is_file():
        if Path(name).suffix != ".py":
            raise UserError(f"{name} is not a config: configs are .py files.")
        return Path(name)
    shipped, stem = shipped_configs(), str(name).removesuffix(".py")
    for candidate in (stem, *(f"{stem}_{each}" for each in (suffix, "kitti", "voc") if suffix)):
        if candidate in shipped:
            return shipped[candidate]
    raise unknown("config", name, shipped)


@contextmanager
def config_errors(section: str) -> Iterator[None]:
    """Report what goes wrong while a config's section is built as a mistake in that section."""
    try:
        yield
    except (TypeError, KeyError, ValueError, AssertionError, RuntimeError) as error:
        raise UserError(f"The config's `{section}` is wrong: {error}") from error


def read_config(path: Path) -> Config:
    """Run a config file. Its `custom_imports` may name modules that lie beside it."""
    import_from(path.parent)
    try:
        return Config.fromfile(path)
    except Exception as error:  # a config is code, and can raise anything
        raise UserError(f"{path}: {type(error).__name__}: {error}") from error


def load_config(path: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """Read a model's config and apply overrides with dotted keys, such as `train_cfg.max_epochs`."""
    cfg = read_config(path)
    if not {"model", "data", "size", "augment"} <= cfg.keys():
        raise UserError(f"{path} does not inherit from a config of this project; see {CONFIGS}.")
    for key in (*cfg, *(overrides or {})):
        if (section := key.partition(".")[0]) in _STOCK_KEYS:
            raise UserError(f"MMYOLO's `{section}` has no effect here. Use {_STOCK_KEYS[section]} instead.")
    for key, value in (overrides or {}).items():
        if (section := key.partition(".")[0]) not in cfg:
            raise unknown("config section", section, cfg.keys())
        with config_errors(key):
            cfg.merge_from_dict({key: value})
    return cfg


def plain(section: Any) -> Any:
    """A config or a part of it as dicts, lists, strings and numbers."""
    return json.loads(json.dumps(section.to_dict() if isinstance(section, Config) else section, default=str))


def classes_without_data(cfg: Config) -> tuple[str, ...]:
    """For sizing or timing a config: as many as `model.num_classes` says, or else its preset's."""
    if "num_classes" in cfg.model:
        if not isinstance(count := cfg.model.num_classes, int) or count < 1:
            raise UserError(f"model.num_classes must be a whole number above 0, not {count}.")
        return tuple(map(str, range(count)))
    if (preset := cfg.data.get("preset")) is None:
        raise UserError(f"{cfg.filename} has no data.preset. Add --cfg-options model.num_classes=N.")
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    return PRESETS[preset].classes


def fill_model(cfg: Config, classes: Sized, canvas_wh: Size) -> None:
    """Set what in the config's `model` follows from the classes and the canvas."""
    cfg.model.num_classes = len(classes)
    if cfg.model.get("backbone", {}).get("last_stage", True) is None:
        cfg.model.backbone.last_stage = not is_low(canvas_wh)


def canvas_size(cfg: Config) -> Size:
    """The config's `size`, rounded up to what the network can take."""
    size, step = cfg.size, cfg.size_divisor
    valid = isinstance(size, list | tuple) and len(size) == 2
    if not (valid and all(isinstance(side, int) and 0 < side <= MAX_SIDE for side in size)):
        raise UserError(f"The size must be a width and a height of at most {MAX_SIDE} pixels, not {size}.")
    width, height = (-(-side // step) * step for side in size)
    if [width, height] != list(size):
        print(f"The size {size[0]}x{size[1]} is rounded up to {width}x{height}, a multiple of {step}.")
    return width, height
