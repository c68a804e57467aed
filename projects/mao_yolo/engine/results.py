"""What a finished run leaves beside its checkpoints."""

from typing import Any, NamedTuple

from mao_yolo.engine import stock
from mao_yolo.engine.config import config_name, is_stock
from mao_yolo.engine.hooks import HistoryHook, PretrainedHook
from mao_yolo.engine.hooks.access import hook_of, model_of
from mao_yolo.engine.hooks.history import scores_of
from mao_yolo.engine.keys import mapping_of
from mao_yolo.engine.machine import describe_machine
from mao_yolo.engine.metric import protocol_metric
from mao_yolo.engine.resolve import Resolved
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.runner import ResolvingRunner
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.stored import save_detections
from mao_yolo.models.cost import measure
from mao_yolo.reports.plots import plot_history, plot_pr_curves


class FinishedRun(NamedTuple):
    result: dict[str, Any]
    """The content of `result.json`."""
    scored: ScoredSplit | None
    """The validation split, unless only a stock evaluator has scored it."""


def _cost(runner: ResolvingRunner) -> dict[str, Any]:
    cfg = runner.cfg
    size = stock.nominal_size(cfg) if is_stock(cfg) else tuple(cfg.size)
    cost = measure(model_of(runner), size)
    kind = "stock" if is_stock(cfg) else mapping_of(cfg).to_dict()["kind"]
    sizes = {"parameters": cost.parameters, "fp16_bytes": cost.fp16_bytes, "gflops": cost.gflops}
    return {"canvas": size, "mapping": kind, **sizes}


def finish_run(
    runner: ResolvingRunner, folder: RunFolder, resolved: Resolved, seconds: float
) -> FinishedRun | None:
    """Write the plots, the detections and `result.json`, in the first process."""
    history = hook_of(runner, HistoryHook)
    if (
        metrics := history and history.latest_metrics
    ) is None:  # a finished run was resumed, or its last epoch was not validated
        metrics = runner.val_loop.run() if runner.val_loop else {}
    if runner.rank:
        return None
    result: dict[str, Any] = {}
    metric = protocol_metric(runner.val_evaluator) if runner.val_loop else None
    scored = metric.scored if metric else None
    if metric and scored:
        plot_pr_curves(scored.scores, folder.path / "pr_curves.png")
        save_detections(folder.detections, metric.detections)
        result = scored.to_json()
    result = scores_of(metrics) | result | {"metrics": scores_of(metrics), "epochs": runner.epoch}
    if data := resolved.data:
        result |= {"train_split": data.train.name, "train_images": len(data.train)}
    if history:
        plot_history({config_name(runner.cfg): history.epochs}, folder.path / "curves.png")
        best = history.best or {}
        result |= {
            "best_mAP50": best.get("mAP50"),
            "best_mAP": best.get("mAP"),
            "best_epoch": best.get("epoch"),
        }
        result |= {"images_per_second": history.images_per_second}
    transfer = (pretrained := hook_of(runner, PretrainedHook)) and pretrained.transfer
    result |= _cost(runner) | {
        "seconds": seconds,
        "pretrained": transfer.shares if transfer else {},
        "work_dir": str(folder.path),
        "device": str(runner.device),
        "machine": describe_machine(str(runner.device)),
    }
    folder.write_json(folder.result.name, result)
    return FinishedRun(result, scored)
