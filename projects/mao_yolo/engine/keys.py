"""Carries a config's short keys into the usual ones. Nothing here reads data."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any

from mmengine import Config

from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.engine import hardware
from mao_yolo.engine.config import canvas_mapping, config_errors, is_stock, parts, plain
from mao_yolo.engine.optimiser import OWN_KEYS, GroupedOptimWrapperConstructor

LOADERS = ("train_dataloader", "val_dataloader", "test_dataloader")
DATASETS = ("LabelledDataset", "CanvasDataset")

_COPIES = {"data": DATASETS, "size": ("CanvasDataset", "ToCanvas"), "augment": ("FusedAugmentation",)}
"""The parts that have a copy of each short key, under the same name."""
WRAPPERS = {"float32": "OptimWrapper", "bfloat16": "Bfloat16OptimWrapper", "float16": "AmpOptimWrapper"}


def _owner(cfg: Config, key: str) -> tuple[Any, str]:
    *path, name = key.split(".")
    return reduce(lambda section, step: section.get(step) or {}, path, cfg), name


def is_unset(cfg: Config, key: str) -> bool:
    """Say whether the config has that dotted key, with the value None."""
    section, name = _owner(cfg, key)
    return name in section and section[name] is None


def derive(cfg: Config, key: str, value: Any) -> None:
    """Fill in a dotted key that the config leaves open, and record it in the config's `derived`."""
    section, name = _owner(cfg, key)
    if section.get(name) is None and value is not None:
        section[name], cfg.derived = value, {**cfg.get("derived", {}), key: value}


def reopen_derived(cfg: Config, chosen: Iterable[str]) -> None:
    """Open the derived keys again, but for those that the user has changed or is about to in `chosen`."""
    for key, value in cfg.get("derived", {}).items():
        section, name = _owner(cfg, key)
        edited = any(each.startswith(f"{key}.") for each in chosen)
        if name in section and not edited and plain(section[name]) == plain(value):
            section[name] = None
    cfg.derived = {}


def loader_parts(cfg: Config, *types: str) -> list[dict[str, Any]]:
    """Return the data sets and transforms of those types, in the loaders and in pipeline-switching hooks."""
    return parts([cfg.get(name) for name in (*LOADERS, "custom_hooks")], *types)


def carry(cfg: Config, key: str, value: Any, **further: Any) -> None:
    """Renew every copy of a short key, and give those parts the further arguments."""
    cfg[f"copied_{key}"] = cfg[key]
    for part in loader_parts(cfg, *_COPIES[key]):
        for name, argument in {key: value, **further}.items():
            part[name] = argument


def _copy_in(part: Mapping[str, Any], key: str) -> Any:
    """Return a part's copy of a short key. A made split is only ever in the copies of `data`."""
    copied = plain(part.get(key))
    return {k: v for k, v in copied.items() if k != "made_split"} if key == "data" and copied else copied


def refuse_edited_copies(cfg: Config) -> None:
    """`carry` would silently undo a change to a copy. `copied_KEY` says what the copies were given."""
    for key in filter(cfg.get, _COPIES):
        known = plain([cfg[key], cfg.get(f"copied_{key}")])
        for part in loader_parts(cfg, *_COPIES[key]):
            if part.get(key) and _copy_in(part, key) not in known:
                raise UserError(
                    f"{part['type']}'s `{key}` is only a copy. Set the top-level `{key}` instead."
                )
    for name, role in zip(LOADERS, ("train", "val"), strict=False):
        for part in parts(cfg.get(name), *DATASETS):
            if cfg.data and (split := part.get("split", "train")) != role:
                raise UserError(f"{name} has split={split!r}. Set data.{role}_split={split!r} instead.")


def mapping_of(cfg: Config) -> CanvasMapping:
    """Return the mapping that a resolved config's loaders use."""
    holders = loader_parts(cfg, *_COPIES["size"])
    return canvas_mapping(cfg.size, holders[0].get("focus") if holders else None)


def stale_keys(cfg: Config) -> Iterator[str]:
    """Yield the short keys that have been changed without `resolve`."""
    for key, types in _COPIES.items():
        for part in loader_parts(cfg, *types):
            if _copy_in(part, key) != plain(cfg[key]):
                yield key
    if cfg.focus.get("strength") and any("focus" not in part for part in loader_parts(cfg, *_COPIES["size"])):
        yield "focus"


def refuse_overrides_of_copies(overrides: Mapping[str, Any]) -> None:
    for key in overrides:
        section, *path = key.split(".")
        if section in LOADERS and (copied := [step for step in path if step in _COPIES]):
            raise UserError(f"{key} is a copy of `{copied[0]}`. Set that key instead.")


def carry_precision(cfg: Config) -> None:
    if cfg.precision:
        precision = hardware.pick_precision(cfg.precision, hardware.pick_device(cfg.device))
        is_stated = cfg.precision != "auto" or is_stock(cfg)
        if is_stated and cfg.optim_wrapper.get("type") in set(WRAPPERS.values()) - {WRAPPERS[precision]}:
            for key in ("type", "loss_scale", "dtype"):
                cfg.optim_wrapper.pop(key, None)
        derive(cfg, "optim_wrapper.type", WRAPPERS[precision])


def carry_batch_size(cfg: Config) -> Iterator[str]:
    """Give the batch size to a constructor that scales weight decay by it. Yields notes."""
    wrapper, batch_size = cfg.optim_wrapper, cfg.train_dataloader.batch_size
    with config_errors("optim_wrapper"):
        if "batch_size_per_gpu" in wrapper["optimizer"]:  # MMYOLO's constructors
            wrapper.optimizer.batch_size_per_gpu = batch_size
    if wrapper.get("constructor") == GroupedOptimWrapperConstructor.__name__:
        wrapper.batch_size_per_gpu = batch_size
    elif unused := [key for key in OWN_KEYS if wrapper.pop(key, None) and key != "batch_size_per_gpu"]:
        yield f"The optimiser's constructor is not ours, so it does not use {' or '.join(unused)}."


def choose_workers(cfg: Config) -> None:
    """Choose the loaders' workers, where the config does not."""
    device = hardware.pick_device(cfg.device)
    for name in filter(cfg.get, LOADERS):
        derive(cfg, f"{name}.num_workers", hardware.pick_workers(device))
        # Loaders with no workers cannot keep them, and without a GPU there is no memory to pin.
        for key, possible in (
            ("persistent_workers", cfg[name].num_workers),
            ("pin_memory", device.type == "cuda"),
        ):
            if possible:
                derive(cfg, f"{name}.{key}", True)
            else:
                cfg[name].pop(key, None)
