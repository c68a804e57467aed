"""The one step in front of mmengine's Runner: from a config and overrides to a complete config."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from mmengine import Config
from mmengine.dist import get_world_size

from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Caveat
from mao_yolo.data.transforms.augment import Augmentation
from mao_yolo.engine import fitting, keys, recipe, resume, stock, training_data, training_images
from mao_yolo.engine.config import (
    apply_overrides,
    config_errors,
    is_stock,
    load_config,
    parts,
    plain,
)
from mao_yolo.engine.training_data import TrainingData
from mao_yolo.models.weights.sources import own_file

_MMENGINE_HOOKS = ("runtime_info", "timer", "sampler_seed", "logger", "param_scheduler", "checkpoint")
_LOOP_KEYS = {"type", "by_epoch", "max_epochs", "val_begin", "val_interval", "dynamic_intervals"}


@dataclass(frozen=True)
class Resolved:
    cfg: Config
    """Complete, for `Runner.from_cfg`."""
    notes: list[str]
    """What was found and decided, in sentences."""
    data: TrainingData | None
    """None where the loaders have stock data sets."""

    @property
    def warnings(self) -> list[str]:
        """Those of the notes that a reader of the run's scores must know too."""
        return [str(note) for note in self.notes if isinstance(note, Caveat)]


def _check_counts(cfg: Config) -> None:
    counts = {"batch_size": cfg.train_dataloader.get("batch_size", 1)}
    if cfg.train_cfg.get("type") == "EpochBasedTrainLoop":
        for key in cfg.train_cfg.keys() - {*_LOOP_KEYS, "_scope_"}:
            raise unknown("train_cfg key", key, _LOOP_KEYS)
        if is_stock(cfg) or not keys.is_unset(cfg, "train_cfg.max_epochs"):
            counts["train_cfg.max_epochs"] = cfg.train_cfg.get("max_epochs")
    for name, value in counts.items():
        if not isinstance(value, int) or value < 1:
            raise UserError(f"{name} must be a whole number above 0, not {value}.")
    if not isinstance(seed := cfg.randomness.get("seed"), int | None) or not 0 <= (seed or 0) < 2**32:
        raise UserError(f"The seed must be a whole number from 0 to {2**32 - 1}, not {seed}.")


def _choose_weights(cfg: Config, overrides: Mapping[str, Any]) -> None:
    """Of `pretrained` and `load_from`, the one that is overridden holds."""
    if cfg.get("resume"):
        return
    given = overrides.get("pretrained")
    if overrides.get("load_from") and given and (is_stock(cfg) or str(given).lower() != "none"):
        raise UserError("Give either --pretrained or load_from, not both.")
    if overrides.get("load_from"):
        cfg.pretrained = None if is_stock(cfg) else cfg.pretrained
    elif given:
        cfg.load_from = None


def _resolve_ours(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    with config_errors("augment"):
        Augmentation(**{key: value for key, value in cfg.augment.items() if key != "transforms"})
    keys.carry(cfg, "augment", cfg.augment)
    if not keys.loader_parts(cfg, "FusedAugmentation"):
        yield "The training pipeline has no FusedAugmentation, so `augment` is not used."
    if not data:  # the test loader may still be ours
        keys.carry(cfg, "data", cfg.data)
    yield from fitting.fit_canvas(cfg, data)
    yield from recipe.fit_recipe(cfg, data)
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


def _resolve_runtime(cfg: Config) -> Iterator[str]:
    """Settle what ours and stock configs have in common."""
    keys.carry_precision(cfg)
    yield from keys.carry_batch_size(cfg)
    keys.choose_workers(cfg)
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
    keys.refuse_edited_copies(cfg)
    keys.reopen_derived(cfg, chosen=overrides)
    apply_overrides(cfg, overrides)
    _choose_weights(cfg, overrides)
    _check_counts(cfg)
    if resumed := resume.checkpoint_to_resume(cfg):
        resume.keep_chosen_settings(cfg, resumed)

    if is_stock(cfg) and cfg.data.get("root"):
        stock.use_our_data(cfg)
    uses_data = parts([cfg.train_dataloader, cfg.get("val_dataloader")], *keys.DATASETS)
    earlier = training_images.earlier_data(cfg)
    data = training_data.read_labels(cfg, earlier) if uses_data and (cfg.data or not is_stock(cfg)) else None
    notes = list(training_data.describe(data)) if data else []
    notes += stock.adapt(cfg, data) if is_stock(cfg) else _resolve_ours(cfg, data)
    notes += _resolve_runtime(cfg)
    notes += training_data.leave_out_training_images(cfg, data, earlier) if data else ()

    cfg.provenance = {"overrides": plain(overrides)}
    if data:
        cfg.provenance.update(
            classes=data.train.classes, labels_checksum=resume.labels_checksum(data.train, data.val)
        )
    if resumed:
        resume.check_same_run(resumed, resume.identity(cfg, get_world_size()))
        if data:
            resume.check_same_images(data.train, earlier)
    return Resolved(cfg, notes, data)
