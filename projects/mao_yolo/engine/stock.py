"""Our flags for a stock MMYOLO or MMDetection config. Without them, it trains as it is."""

import math
from collections.abc import Iterator
from typing import Any

from mmengine import Config, DefaultScope
from mmengine.dist import get_world_size
from mmengine.registry import DATASETS

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import round_up_size
from mao_yolo.core.suppression import Suppression
from mao_yolo.engine import keys
from mao_yolo.engine.config import config_errors, config_name, is_stock, parts, walk
from mao_yolo.engine.schedule import MAX_WARMUP_SHARE
from mao_yolo.engine.training_data import TrainingData
from mao_yolo.models.weights.sources import own_file

_EPOCH_KEYS = (
    "max_epochs",
    "total_epochs",
    "switch_epoch",
    "num_last_epochs",
    "warmup_epochs",
    "val_interval",
)
_SIZE_KEYS = ("img_scale", "scale", "scales", "size", "crop_size", "border", "random_size_range", "img_size")
_USUAL_SIZE = (640, 640)
_WARMUP_HOOKS = (
    ("YOLOv5ParamSchedulerHook", "warmup_mim_iter", 3),
    ("PPYOLOEParamSchedulerHook", "warmup_min_iter", 5),
)
"""MMYOLO's hooks take the longer of `warmup_epochs`, with these defaults, and a number of steps."""
_RUN_HOOKS = {
    "pretrained": "PretrainedHook",
    "history": "HistoryHook",
    "save": "SaveHook",
    "checkpoint_format": "CheckpointFormatHook",
}


def _schedulers(cfg: Config) -> list[dict[str, Any]]:
    return parts(cfg.get("param_scheduler"))


def _hooks(cfg: Config) -> list[dict[str, Any]]:
    return [
        hook for hook in (*cfg.get("default_hooks", {}).values(), *(cfg.get("custom_hooks") or ())) if hook
    ]


def rescale_epochs(cfg: Config, epochs: int) -> None:
    """Scale the schedulers, the hooks' switching points and the validation interval to a new length."""
    if not (before := cfg.train_cfg.get("max_epochs")):
        raise UserError("This config counts iterations, not epochs. Set train_cfg.max_iters instead.")

    def scaled(epoch: int) -> int:
        return epoch and max(round(epoch * epochs / before), 1)

    kept = []
    for scheduler in _schedulers(cfg):
        if scheduler.get("by_epoch", True):
            begin, end = scaled(scheduler.get("begin", 0)), scaled(scheduler.get("end", before))
            if end <= begin:
                continue
            scheduler.update(begin=begin, end=end)
            if "T_max" in scheduler:
                scheduler["T_max"] = end - begin
            if "milestones" in scheduler:
                scheduler["milestones"] = [scaled(each) for each in scheduler["milestones"]]
        kept.append(scheduler)
    cfg.param_scheduler = kept or None
    for section in (cfg.train_cfg, *_hooks(cfg)):
        section.update({key: scaled(section[key]) for key in _EPOCH_KEYS if key in section})
    if intervals := cfg.train_cfg.get("dynamic_intervals"):
        cfg.train_cfg.dynamic_intervals = [(scaled(start), scaled(every)) for start, every in intervals]


def _cap_warmup(cfg: Config, epochs: int, steps_per_epoch: int) -> Iterator[str]:
    """Cut a warm-up that is counted in steps, as for COCO, to an eighth of the run. Yields a note."""
    steps = epochs * steps_per_epoch
    most = max(int(steps * MAX_WARMUP_SHARE), 2)
    warmups = [
        (each, "end")
        for each in _schedulers(cfg)
        if not each.get("by_epoch", True) and "start_factor" in each
    ]
    for kind, key, usual_epochs in _WARMUP_HOOKS:
        for hook in parts(_hooks(cfg), kind):
            hook["warmup_epochs"] = min(hook.get("warmup_epochs", usual_epochs), epochs * MAX_WARMUP_SHARE)
            warmups.append((hook, key))
    for part, key in warmups:
        # MMYOLO's hooks warm up for 1,000 steps unless they are told otherwise.
        if not part.get("begin") and (length := part.get(key, 0 if key == "end" else 1000)) > most:
            part[key] = most
            yield f"The warm-up is cut from {length:,} steps to {most:,}, of the run's {steps:,}."


def _test_scale(cfg: Config) -> Size | None:
    """Return the size that the test pipeline scales images to, if it states one."""
    steps = parts(cfg.get("test_dataloader") or cfg.get("val_dataloader"))
    scale = next((step["scale"] for step in steps if "scale" in step), None)
    return scale and ((scale, scale) if isinstance(scale, int) else (scale[0], scale[1]))


def nominal_size(cfg: Config) -> Size:
    """Return the largest input that the test pipeline gives, with `size` as its long side if that is set."""
    width, height = _test_scale(cfg) or _USUAL_SIZE
    scale = max(round_up_size(cfg.size)) / max(width, height) if cfg.size else 1
    return round_up_size((round(width * scale), round(height * scale)))


def dataset_classes(cfg: Config, loader: str) -> tuple[str, ...]:
    """Return the classes of a stock data set, without reading its labels."""
    with config_errors(loader), DefaultScope.overwrite_default_scope(cfg.default_scope):
        return tuple(DATASETS.build(cfg[loader].dataset | {"lazy_init": True}).metainfo["classes"])


def rescale_size(cfg: Config) -> None:
    """Scale every size in the pipelines alike, so that the test pipeline's long side is that of `size`."""
    long_side = max(round_up_size(cfg.size))
    if any(isinstance(each, dict) and "input_size" in each for each in walk(cfg.model)):
        raise UserError("This model's anchors are made for its `input_size`, so --size cannot change it.")
    if not (before := _test_scale(cfg)):
        raise UserError("This config's test pipeline has no `scale`, so --size cannot change it.")

    def scaled(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(scaled, value))
        return round(value * long_side / max(before)) if isinstance(value, int) else value

    sections = [cfg.get(name) for name in (*keys.LOADERS, "custom_hooks")] + [
        cfg.model.get("data_preprocessor")
    ]
    for part in parts(sections):
        part.update({key: scaled(part[key]) for key in _SIZE_KEYS if key in part})


def _with_our_dataset(dataset: dict[str, Any], split: str) -> dict[str, Any]:
    """Replace the data set inside any wrappers, and keep its pipeline."""
    if "dataset" in dataset:
        return {**dataset, "dataset": _with_our_dataset(dataset["dataset"], split)}
    if "datasets" in dataset:
        return _with_our_dataset(dataset["datasets"][0], split)
    pipeline = dataset.get("pipeline", [])
    if any(step.get("with_mask") or step.get("with_keypoints") for step in parts(pipeline)):
        raise UserError("This config's pipeline loads masks or key points, and --data has only boxes.")
    return {"type": "LabelledDataset", "split": split, "test_mode": split != "train", "pipeline": pipeline}


def use_our_data(cfg: Config) -> None:
    """Put `data` under the config's pipelines, and score it as our models are scored."""
    for name, split in zip(keys.LOADERS, ("train", "val", "test"), strict=True):
        if cfg.get(name):
            cfg[name].dataset = _with_our_dataset(cfg[name].dataset, split)
            if split != "train":
                cfg[f"{split}_evaluator"] = {"type": "ProtocolMetric"}


def set_class_count(cfg: Config, count: int) -> None:
    """Set `num_classes` throughout the model. YOLOv5's class loss is weighted by it when the file is read."""
    for head in parts(cfg.model, "YOLOv5Head"):
        if "loss_cls" in head and "loss_weight" in head["loss_cls"]:
            head["loss_cls"]["loss_weight"] *= count / head["head_module"]["num_classes"]
    for section in walk(cfg.model):
        if isinstance(section, dict) and "num_classes" in section:
            section["num_classes"] = count


def suppression_of(cfg: Config) -> Suppression:
    """Return what is left to do after the model's own thresholds. COCO's caps give way to ours."""
    own = (cfg.model.get("test_cfg") or {}).get("max_per_img", 100)
    return Suppression(score_thr=0, iou_thr=1, max_per_img=300 if own in (100, 200) else own)


def set_box_cap(test_cfg: dict[str, Any] | None, cap: int) -> None:
    """Set how many boxes NMS keeps. In a model without NMS, `max_per_img` is part of the design."""
    if test_cfg and "nms" in test_cfg:
        test_cfg["max_per_img"] = cap


def _steps_per_epoch(cfg: Config, images: int, world_size: int) -> int:
    repeats = math.prod(part["times"] for part in parts(cfg.train_dataloader, "RepeatDataset"))
    return math.ceil(images * repeats / world_size / cfg.train_dataloader.batch_size)


def transfers_weights(cfg: Config) -> bool:
    """Say whether `PretrainedHook` loads the config's `pretrained`. It knows our models and YOLOv5."""
    yolov5 = parts(cfg.model, "YOLOv5CSPDarknet", "CSPBackbone") and parts(cfg.model, "YOLOv5HeadModule")
    return not is_stock(cfg) or bool(yolov5 and cfg.get("pretrained"))


def _carry_pretrained(cfg: Config) -> None:
    """`pretrained` replaces the weights that the config would download. A file becomes its `load_from`."""
    if cfg.pretrained is None:
        return
    file = own_file(str(cfg.pretrained))
    if str(cfg.pretrained).lower() == "coco" and not transfers_weights(cfg):
        raise UserError(
            f"No COCO weights are known for {config_name(cfg)}. Give its checkpoint to --pretrained, or "
            "leave that out to start as the config says."
        )
    if not cfg.get("resume"):
        cfg.load_from = str(file.absolute()) if file and not transfers_weights(cfg) else None
    for section in walk(cfg.model):
        if isinstance(section, dict) and parts(section.get("init_cfg"), "Pretrained"):
            section["init_cfg"] = None


def _add_run_hooks(cfg: Config) -> None:
    """Make the run leave the same files as one of ours."""
    hooks = {name: {"type": kind} for name, kind in _RUN_HOOKS.items()}
    cfg.default_hooks = hooks | dict(cfg.get("default_hooks", {}))


def adapt(cfg: Config, data: TrainingData | None) -> Iterator[str]:
    """Apply the size, the pretrained weights and the data's classes, and yield notes on them."""
    if cfg.size:
        rescale_size(cfg)
        yield f"The pipelines are scaled to a long side of {max(nominal_size(cfg))} pixels."
    _carry_pretrained(cfg)
    _add_run_hooks(cfg)
    if data:
        set_class_count(cfg, len(data.train.classes))
        most = max(len(each.boxes) for each in data.val.annotations)
        set_box_cap(cfg.model.get("test_cfg"), suppression_of(cfg).for_objects(most).max_per_img)
        if epochs := cfg.train_cfg.get("max_epochs"):
            yield from _cap_warmup(cfg, epochs, _steps_per_epoch(cfg, len(data.train), get_world_size()))
