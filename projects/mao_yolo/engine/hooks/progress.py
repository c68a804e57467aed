"""What the terminal shows during training."""

from typing import TYPE_CHECKING, Any

from mmengine.hooks import Hook
from rich import get_console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

if TYPE_CHECKING:
    from mao_yolo.engine.runner import CanvasRunner


class ProgressHook(Hook):
    """A bar with the whole run's time left, and one line for each epoch, also in a redirected log."""

    priority = "LOW"

    def __init__(self) -> None:
        self.bar = Progress(
            "{task.description}",
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            "left:",
            TimeRemainingColumn(),
            refresh_per_second=1,
            speed_estimate_period=3600,  # long enough to take in the pauses for validation
            transient=True,
            disable=not get_console().is_terminal,
        )

    def before_train(self, runner: "CanvasRunner") -> None:
        self._task = self.bar.add_task("Starting", total=runner.max_iters, completed=runner.iter)

    def after_train_iter(self, runner: "CanvasRunner", batch_idx: int, data_batch: Any, outputs: Any) -> None:
        text = f"Epoch {runner.epoch + 1}/{runner.max_epochs}, loss {outputs['loss'].item():.3f}"
        self.bar.update(self._task, advance=1, description=text)

    def before_val_epoch(self, runner: "CanvasRunner") -> None:
        self.bar.update(self._task, description=f"Epoch {runner.epoch}/{runner.max_epochs}, validating")

    def after_epoch(self, runner: "CanvasRunner") -> None:
        row = runner.history.epochs[-1]
        parts = [f"Epoch {row['epoch']}/{runner.max_epochs}", f"loss {row['loss']:.3f}"]
        parts.append(f"{row['images'] / row['seconds']:.1f} images/s")
        if "mAP50" in row:
            parts.append(f"mAP50 {row['mAP50']:.4f} ({row['protocol']})")
        if left := self.bar.tasks[0].time_remaining:
            parts.append(f"{left / 60:.1f} min left")
        print("   ".join(parts), flush=True)
