"""Each epoch's losses, time and scores."""

import math
import time
from collections import Counter
from typing import TYPE_CHECKING, Any

from mmengine.hooks import Hook

from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.engine.runner import CanvasRunner


def diverged(runner: "CanvasRunner", what: str, epoch: int) -> UserError:
    return UserError(
        f"Training diverged in epoch {epoch}: {what} became NaN or infinite. The last good checkpoint is "
        f"{runner.folder.last}. Try a lower optim_wrapper.optimizer.lr, or --no-amp."
    )


class HistoryHook(Hook):
    """Keeps `epochs`, the rows of `history.json`, and stops a run whose loss is not finite."""

    def __init__(self) -> None:
        self.epochs: list[dict[str, Any]] = []

    def before_train_epoch(self, runner: "CanvasRunner") -> None:
        self._start, self._images = time.perf_counter(), 0
        self._sums: Counter[str] = Counter()

    def after_train_iter(self, runner: "CanvasRunner", batch_idx: int, data_batch: Any, outputs: Any) -> None:
        losses = {name: value.item() for name, value in outputs.items()}
        if not math.isfinite(losses["loss"]):
            raise diverged(runner, "the loss", runner.epoch + 1)
        self._sums.update(losses)
        self._images += len(data_batch["indices"]) * runner.world_size

    def after_train_epoch(self, runner: "CanvasRunner") -> None:
        self.epochs.append(
            {
                "epoch": runner.epoch + 1,
                "seconds": time.perf_counter() - self._start,
                "images": self._images,
                "lr": runner.optim_wrapper.param_groups[0]["lr"],
                **{name: total / len(runner.train_dataloader) for name, total in self._sums.items()},
            }
        )

    def after_val_epoch(self, runner: "CanvasRunner", metrics: Any = None) -> None:
        self.epochs[-1] |= {"protocol": runner.metric.protocol, **metrics}

    @property
    def best(self) -> dict[str, Any] | None:
        """The first of the validated epochs with the highest score."""
        return max((row for row in self.epochs if "mAP50" in row), key=lambda row: row["mAP50"], default=None)

    @property
    def images_per_second(self) -> float:
        """Training steps with their data loading, leaving out the first epoch if there are others."""
        rows = self.epochs[1:] or self.epochs
        return sum(row["images"] for row in rows) / sum(row["seconds"] for row in rows)

    def state_dict(self) -> list[dict[str, Any]]:
        return self.epochs

    def load_state_dict(self, state: list[dict[str, Any]]) -> None:
        self.epochs = state
