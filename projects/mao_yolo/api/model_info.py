"""Counts models' parameters and operations."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from mmengine import Config

from mao_yolo import register  # noqa: F401
from mao_yolo.api._validation import listed
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.engine import stock
from mao_yolo.engine.config import build_model, config_name, is_stock, load_config
from mao_yolo.engine.fitting import classes_without_data, fill_model
from mao_yolo.engine.options import config_overrides
from mao_yolo.engine.untrained import mapping_without_data
from mao_yolo.models.cost import measure

_FOLLOWS_DATA = (
    "Training fits the canvas of {} to the data, so {}x{} is only an example. For a run's own, name its "
    "config.py."
)


@dataclass(frozen=True)
class ModelInfo:
    config: str
    size: Size
    classes: int | None
    strides: list[int]
    parameters: int
    fp16_bytes: int
    multiply_adds: int
    """For one image. OpenMMLab's tools print this as FLOPs."""
    gflops: float
    """Two operations for each multiply-add, as Ultralytics counts."""


@dataclass(frozen=True)
class InfoResult:
    results: list[ModelInfo]
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        results = [asdict(each) for each in self.results]
        return (results[0] if len(results) == 1 else {}) | {"results": results, "notes": self.notes}


def _describe(cfg: Config) -> ModelInfo:
    size = stock.nominal_size(cfg) if is_stock(cfg) else mapping_without_data(cfg).canvas_wh
    if not is_stock(cfg):
        fill_model(cfg, classes_without_data(cfg), size)
    model = build_model(cfg)
    cost, head = measure(model, size), getattr(model, "bbox_head", model)
    strides = (
        sorted(stride[0] for stride in head.prior_generator.strides)
        if hasattr(head, "prior_generator")
        else []
    )
    classes = getattr(head, "num_classes", None)
    return ModelInfo(config_name(cfg), size, classes, strides, **vars(cost), gflops=cost.gflops)


def info(
    configs: StrPath | Sequence[StrPath],
    *,
    size: Size | int | None = None,
    cfg_options: Mapping[str, Any] | None = None,
) -> InfoResult:
    """Measure the models of one or several configs, ours or stock ones. No data or weights are needed.

    The classes are those of the config's data set, unless `cfg_options` has `model.num_classes`.
    """
    if not (names := listed(configs)):
        raise UserError("info needs at least one config.")
    overrides = config_overrides(size=size, cfg_options=cfg_options)
    cfgs = [load_config(name, overrides) for name in names]
    results, asked, notes = list(map(_describe, cfgs)), overrides.get("size"), []
    for cfg, each in zip(cfgs, results, strict=True):
        if cfg.size == "auto" or cfg.size_follows_data:
            notes.append(_FOLLOWS_DATA.format(each.config, *each.size))
        elif isinstance(asked, tuple) and each.size != asked:
            notes.append("{} has the size {}x{}.".format(each.config, *each.size))
    return InfoResult(results, notes)
