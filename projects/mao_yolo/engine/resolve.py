"""The one step in front of mmengine's Runner: from a config and overrides to a complete config."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from mmengine import Config
from mmengine.dist import get_world_size

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.mapping import CanvasMapping, Focus, Letterbox
from mao_yolo.data import Dataset
from mao_yolo.data.transforms.augment import Augmentation
from mao_yolo.data.transforms.cache import cached_bytes
from mao_yolo.engine import fitting, keys, resume, stock, training_images
from mao_yolo.engine.config import (
    StrPath,
    apply_overrides,
    build_model,
    config_errors,
    is_stock,
    load_config,
    parts,
    plain,
)
from mao_yolo.engine.labels import DataOptions, describe_merges
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.schedule import Schedule
from mao_yolo.evaluation import check_protocol
from mao_yolo.evaluation.scored import left_out_note, without_trained
from mao_yolo.models.heads import YOLOv5CanvasHead
from mao_yolo.models.weights.sources import own_file

_MMENGINE_HOOKS = ("runtime_info", "timer", "sampler_seed", "logger", "param_scheduler", "checkpoint")
_LOOP_KEYS = {"type", "by_epoch", "max_epochs", "val_begin", "val_interval", "dynamic_intervals"}


@dataclass(frozen=True)
class TrainingData:
    """The labels that a run trains and validates on."""

    train: Split
    val: Split
    source: DataSource
    dataset: Dataset
    """The whole folder, with its other splits."""


@dataclass(frozen=True)
class Resolved:
    cfg: Config
    """Complete, for `Runner.from_cfg`."""
    notes: list[str]
    """What was found and decided, in sentences."""
    warnings: list[str]
    """Those of the notes that a reader of the run's scores must know too."""
    data: TrainingData | None
    """None where the loaders have stock data sets."""


def _check_counts(cfg: Config) -> None:
    counts = {"batch_size": cfg.train_dataloader.get("batch_size", 1)}
    if cfg.train_cfg.get("type") == "EpochBasedTrainLoop":
        for key in cfg.train_cfg.keys() - {*_LOOP_KEYS, "_scope_"}:
            raise unknown("train_cfg key", key, _LOOP_KEYS)
        if is_stock(cfg) or not keys.is_open(cfg, "train_cfg.max_epochs"):
            counts["train_cfg.max_epochs"] = cfg.train_cfg.get("max_epochs")
    for name, value in counts.items():
        if not isinstance(value, int) or value < 1:
            raise UserError(f"{name} must be a whole number above 0, not {value}.")
    if not isinstance(seed := cfg.randomness.get("seed"), int | None) or not 0 <= (seed or 0) < 2**32:
        raise UserError(f"The seed must be a whole number from 0 to {2**32 - 1}, not {seed}.")


def _read_labels(cfg: Config, earlier: dict[str, Any]) -> TrainingData:
    """A folder without splits keeps those of the run that is being built on, or its test images would leak.

    The splits are the same for every seed, so that runs which differ in their seed can be compared.
    """
    options = replace(DataOptions.of(cfg.data), made_split=earlier.get("made_split"))
    dataset = options.open(extend_split=not cfg.get("resume"))
    train, val = options.split(dataset, "train"), options.split(dataset, "val")
    for split in (train, val):
        if not any(annotation.wanted.any() for annotation in split.annotations):
            raise UserError(
                f"Split {split.name} of {options.root} has no objects in its {len(split)} images."
            )
    check_protocol(val, dataset.protocol)

    source = options.source(dataset)
    cfg.data.update({key: path for key in ("root", "images") if (path := getattr(source, key))})
    keys.carry(
        cfg, "data", plain(cfg.data) | ({"made_split": source.made_split} if source.made_split else {})
    )
    return TrainingData(train, val, source, dataset)


def _describe(data: TrainingData) -> Iterator[str]:
    train, val = data.train, data.val
    yield (
        f"Data in {data.dataset.format} format: {len(train):,} images to train on (split {train.name}), "
        f"{len(val):,} to validate on (split {val.name})."
    )
    yield f"Classes: {', '.join(train.classes)}."
    yield from describe_merges(train, val)


def _fit_canvas(cfg: Config, data: TrainingData | None, warnings: list[str]) -> Iterator[str]:
    """Settle the size, the focus, the classes and the anchors."""
    size, verdict = fitting.canvas_size(cfg), None
    mapping: CanvasMapping = Letterbox(size)
    if data:
        mapping, verdict = fitting.fit_mapping(cfg, data.train)
    elif cfg.focus.get("strength") or cfg.size == "auto":
        raise UserError(
            '`focus` and size="auto" are fitted to the labels in `data`, not to a stock data set.'
        )
    if verdict:
        yield verdict
        warnings += [] if isinstance(mapping, Focus) else [verdict]
    rounded = cfg.size != "auto" and tuple(cfg.size) != size == mapping.canvas_wh
    reason = f", rounded up to a multiple of {cfg.size_divisor}" if rounded else ""
    yield "Canvas: {}x{}{}.".format(*mapping.canvas_wh, reason)

    focus = mapping.to_dict() if isinstance(mapping, Focus) else None
    cfg.size, cfg.size_follows_data = mapping.canvas_wh, False
    keys.carry(cfg, "size", cfg.size, focus=focus and {k: v for k, v in focus.items() if k != "canvas_wh"})
    fitting.fill_model(
        cfg, data.train.classes if data else stock.dataset_classes(cfg, "train_dataloader"), cfg.size
    )
    with torch.random.fork_rng([]):
        model = build_model(cfg)
    if not getattr(model.backbone, "has_last_stage", True):
        yield "The network has no stage at stride 32."
    if data and type(model.bbox_head) is YOLOv5CanvasHead:
        yield fitting.fit_anchors(cfg, model.bbox_head, data.train, mapping)
    if data:
        _share_the_cache(cfg, data, mapping)


def _share_the_cache(cfg: Config, data: TrainingData, mapping: CanvasMapping) -> None:
    """Validation gets the memory that the training images leave, and unwarped ones what is left then."""
    total = DataOptions.of(cfg.data).cache_gb
    train, val = (sum(cached_bytes(split, mapping)) / 2**30 for split in (data.train, data.val))
    val = min(val, max(total - train, 0))
    for name, share in (("train_dataloader", total - val), ("val_dataloader", val)):
        for dataset in parts(cfg.get(name), "CanvasDataset"):
            dataset["cache_gb"] = share


def _fit_schedule(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    """Settle the length of an epoch, how often to validate, and the schedulers."""
    loader, steps = cfg.train_dataloader, None
    if data:
        images = math.ceil(len(data.train) / get_world_size())
        if images < loader.batch_size:
            loader.drop_last = False
        steps = (
            images // loader.batch_size if loader.get("drop_last") else math.ceil(images / loader.batch_size)
        )
        # Validation takes about a tenth of the time, since an image costs it a third of a training step's.
        keys.derive(cfg, "train_cfg.val_interval", math.ceil(3 * len(data.val) / len(data.train)))
    keys.derive(cfg, "train_cfg.val_interval", 1)
    yield from fitting.fit_recipe(cfg, steps)
    if cfg.get("param_scheduler") is not None:
        yield "The config's own param_scheduler is used. It does not scale with --epochs."
    elif steps and "max_epochs" in cfg.train_cfg:  # otherwise the hook builds them as training starts
        for settings in parts(cfg.default_hooks, "ScheduleHook"):
            with config_errors("default_hooks.param_scheduler"):
                schedule = Schedule(**{k: v for k, v in settings.items() if k not in ("type", "priority")})
            momentum = cfg.optim_wrapper.get("optimizer", {}).get("momentum")
            keys.derive(
                cfg, "param_scheduler", schedule.schedulers(cfg.train_cfg.max_epochs, steps, momentum)
            )


def _resolve_ours(cfg: Config, data: TrainingData | None, warnings: list[str]) -> Iterator[str]:
    with config_errors("augment"):
        Augmentation(**{key: value for key, value in cfg.augment.items() if key != "transforms"})
    keys.carry(cfg, "augment", cfg.augment)
    if not data:  # the test loader may still be ours
        keys.carry(cfg, "data", cfg.data)
    yield from _fit_canvas(cfg, data, warnings)
    yield from _fit_schedule(cfg, data)
    cfg.optim_wrapper.setdefault("constructor", "GroupedOptimWrapperConstructor")
    if not (cfg.get("load_from") or cfg.get("resume")):
        own_file(str(cfg.pretrained))
    if parts(cfg.custom_hooks, "EMAHook") and cfg.default_hooks.pop("ema", None):
        yield "The config's EMAHook takes the place of default_hooks.ema."
    for name in ("val", "test"):  # a run's history, best checkpoint and report need our scores too
        evaluator, loader = cfg.get(f"{name}_evaluator"), cfg.get(f"{name}_dataloader")
        if evaluator and parts(loader, *keys.DATASETS) and not parts(evaluator, "ProtocolMetric"):
            cfg[f"{name}_evaluator"] = [*_metrics(evaluator), {"type": "ProtocolMetric"}]


def _metrics(evaluator: Any) -> list[Any]:
    metrics = evaluator.get("metrics", evaluator) if isinstance(evaluator, dict) else evaluator
    return [metrics] if isinstance(metrics, dict) else list(metrics)


def _resolve_stock(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    if cfg.size:
        stock.rescale_size(cfg)
        yield f"The pipelines are scaled to a long side of {max(stock.nominal_size(cfg))} pixels."
    stock.carry_pretrained(cfg)
    stock.add_run_hooks(cfg)
    if data:
        stock.set_class_count(cfg, len(data.train.classes))
        stock.lift_box_cap(cfg, max(len(each.boxes) for each in data.val.annotations))
        if epochs := cfg.train_cfg.get("max_epochs"):
            yield from stock.cap_warmup(
                cfg, epochs * stock.steps_per_epoch(cfg, len(data.train), get_world_size())
            )


def _resolve_runtime(cfg: Config) -> Iterator[str]:
    """Settle what ours and stock configs have in common."""
    keys.carry_precision(cfg)
    yield from keys.carry_batch_size(cfg)
    keys.suit_the_machine(cfg)
    # None switches a hook off, but mmengine takes that only for its own.
    cfg.default_hooks = {
        name: hook for name, hook in cfg.default_hooks.items() if hook or name in _MMENGINE_HOOKS
    }
    cfg.sync_bn = "torch" if cfg.get("sync_bn") is True else cfg.get("sync_bn") or None
    if parts([cfg.default_hooks, cfg.get("custom_hooks")], "FreezeBackboneHook"):
        cfg.find_unused_parameters = True
    for hook in parts([cfg.default_hooks, cfg.get("custom_hooks")], "CheckpointHook"):
        if hook.get("save_best") in ("auto", "mAP", "mAP50") and parts(
            cfg.get("val_evaluator"), "ProtocolMetric"
        ):
            hook.setdefault("rule", "greater")  # mmengine cannot tell from that name
    imports = cfg.get("custom_imports", {}).get("imports") or []
    imports = dict.fromkeys(["mao_yolo.register", *([imports] if isinstance(imports, str) else imports)])
    cfg.custom_imports = cfg.get("custom_imports", {}) | {"imports": list(imports)}


def _leave_out_training_images(cfg: Config, data: TrainingData, earlier: dict[str, Any]) -> Iterator[str]:
    """Keep them out of the validation scores, unless the config asks to validate on the training split."""
    seen = []
    if data.val.name != data.train.name:
        seen = training_images.among(data.val, training_images.trained_on(data.train, earlier))
    if seen and len(seen) == len(data.val):
        seen = []
        yield (
            f"Every image of split {data.val.name} is a training image, so the validation scores only show "
            "how well those are learnt. `mao-yolo test` needs other images."
        )
    elif seen:
        without_trained(data.val, seen)
        yield left_out_note(data.val, seen)
    for metric in parts(cfg.get("val_evaluator"), "ProtocolMetric"):
        metric.pop("trained_on", None)
        metric.update({"trained_on": seen} if seen else {})


def _checkpoint_to_resume(cfg: Config) -> dict[str, Any] | None:
    if not cfg.get("resume"):
        return None
    if not cfg.get("load_from"):
        last = RunFolder(Path(cfg.work_dir or ".")).last
        if not last.is_file():  # as in mmengine, a job that is always started with --resume begins afresh
            cfg.resume = False
            return None
        cfg.load_from = str(last)
    return resume.load_resumable(Path(cfg.load_from))


def resolve(config: StrPath | Config, overrides: Mapping[str, Any] | None = None) -> Resolved:
    """Read the labels, and return a complete config with notes on what was decided.

    The classes, the canvas, the focus and the anchors are settled here, and the short keys are carried into
    the usual ones. Nothing is printed or written, and the given config is not changed.
    Resolving the result again gives the same result.

    Args:
        config: a path, a bare name or a loaded config, which may be a stock one.
        overrides: values by dotted key, such as `{"data.root": "my_folder", "train_cfg.max_epochs": 30}`.
    """
    cfg, overrides = load_config(config), dict(overrides or {})
    if not (cfg.get("train_dataloader") and cfg.get("train_cfg")):
        raise UserError(f"{cfg.filename} cannot train: it has no train_dataloader or no train_cfg.")
    if is_stock(cfg) and isinstance(epochs := overrides.get("train_cfg.max_epochs"), int) and epochs > 0:
        stock.rescale_epochs(cfg, epochs)
    keys.refuse_overrides_of_copies(overrides)
    keys.reopen_derived(cfg, chosen=overrides)
    apply_overrides(cfg, overrides)
    _check_counts(cfg)
    resumed = _checkpoint_to_resume(cfg)

    if is_stock(cfg) and cfg.data.get("root"):
        stock.use_our_data(cfg)
    uses_data = parts([cfg.train_dataloader, cfg.get("val_dataloader")], *keys.DATASETS)
    earlier = training_images.earlier_data(cfg)
    data = _read_labels(cfg, earlier) if uses_data and (cfg.data or not is_stock(cfg)) else None
    warnings = [str(problem) for problem in data.dataset.problems] if data else []
    notes = [*(_describe(data) if data else ()), *warnings]
    notes += _resolve_stock(cfg, data) if is_stock(cfg) else _resolve_ours(cfg, data, warnings)
    notes += _resolve_runtime(cfg)
    if data:
        leaks = list(_leave_out_training_images(cfg, data, earlier))
        notes, warnings = notes + leaks, warnings + leaks

    cfg.provenance = {"overrides": plain(overrides)}
    if data:
        cfg.provenance.update(
            classes=data.train.classes, labels_checksum=resume.labels_checksum(data.train, data.val)
        )
    if resumed:
        resume.check_same_run(resumed, resume.identity(cfg, get_world_size()))
        if data:
            resume.check_same_images(data.train, earlier)
    return Resolved(cfg, notes, warnings, data)
