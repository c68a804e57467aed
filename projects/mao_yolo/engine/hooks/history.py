"""Each epoch's losses, time and scores."""

import math
import time
from collections import Counter
from numbers import Real
from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.core.errors import UserError
from mao_yolo.engine.metric import protocol_metric

_STOCK_NAMES = {"coco/bbox_mAP": "mAP", "coco/bbox_mAP_50": "mAP50", "pascal_voc/AP50": "mAP50"}


def diverged(runner: Runner, what: str, epoch: int) -> UserError:
    return UserError(
        f"Training diverged in epoch {epoch}: {what} became NaN or infinite. The last good checkpoint is "
        f"in {runner.work_dir}. Try a lower optim_wrapper.optimizer.lr, or --no-amp."
    )


def scores_of(metrics: dict[str, Any]) -> dict[str, Any]:
    """Return an evaluator's finite numbers. Without our metric, mmdet's mAPs get our names too."""
    scores = {k: float(v) for k, v in metrics.items() if isinstance(v, Real) and math.isfinite(v)}
    if "mAP50" in scores or not (known := [name for name in _STOCK_NAMES if name in scores]):
        return scores
    protocol = f"mmdet's {known[0].partition('/')[0]}"
    return {_STOCK_NAMES[name]: scores[name] for name in known} | {"protocol": protocol} | scores


@HOOKS.register_module()
class HistoryHook(Hook):
    """Keeps `epochs`, the rows of `history.json`, and stops a run whose loss is not finite."""

    def __init__(self) -> None:
        self.epochs: list[dict[str, Any]] = []
        self.latest_metrics: dict[str, Any] | None = None
        """The evaluator's result, if the model has not been trained since."""

    def before_train_epoch(self, runner: Runner) -> None:
        self._start, self._images, self._steps = time.perf_counter(), 0, 0
        self._sums: Counter[str] = Counter()

    def after_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any, outputs: Any) -> None:
        losses = {name: value.item() for name, value in outputs.items()}
        if not math.isfinite(losses["loss"]):
            raise diverged(runner, "the loss", runner.epoch + 1)
        self._sums.update(losses)
        self.latest_metrics = None
        self._steps, self._lr = self._steps + 1, runner.optim_wrapper.param_groups[0]["lr"]
        self._images += (
            len(data_batch["canvases" if "canvases" in data_batch else "inputs"]) * runner.world_size
        )

    def after_train_epoch(self, runner: Runner) -> None:
        row = {
            "epoch": runner.epoch + 1,
            "seconds": time.perf_counter() - self._start,
            "images": self._images,
        }
        self.epochs.append(
            row | {"lr": self._lr} | {k: total / self._steps for k, total in self._sums.items()}
        )

    def after_val_epoch(self, runner: Runner, metrics: Any = None) -> None:
        self.latest_metrics = metrics
        if self.epochs and self.epochs[-1]["epoch"] == runner.epoch:
            metric = protocol_metric(runner.val_evaluator)
            self.epochs[-1] |= ({"protocol": metric.protocol} if metric else {}) | scores_of(metrics)

    @property
    def best(self) -> dict[str, Any] | None:
        """The validated epoch with the highest COCO mAP, or else mAP50. Of equal ones, the last."""
        validated = [row for row in reversed(self.epochs) if "mAP50" in row]
        measure = "mAP" if all("mAP" in row for row in validated) else "mAP50"
        return max(validated, key=lambda row: row[measure], default=None)

    @property
    def images_per_second(self) -> float:
        """The rate of training with its data loading, leaving out the first epoch if there are others."""
        rows = self.epochs[1:] or self.epochs
        return sum(row["images"] for row in rows) / sum(row["seconds"] for row in rows)

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        checkpoint["history"] = self.epochs

    def after_load_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        if runner._resume:
            self.epochs = checkpoint.get("history", [])
