"""What the terminal shows during training."""

from typing import Any

from mmengine.hooks import Hook
from mmengine.runner import Runner
from rich import get_console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

from mao_yolo.core.notes import Notes
from mao_yolo.engine.hooks.access import hook_of
from mao_yolo.engine.hooks.history import HistoryHook
from mao_yolo.engine.hooks.pretrained import PretrainedHook


class ProgressHook(Hook):
    """A bar with the whole run's time left, and one line for each epoch, also in a redirected log.

    What has been loaded is added to `notes` as training starts.
    """

    priority = "LOW"

    def __init__(self, notes: Notes) -> None:
        self._notes, self._trained = notes, False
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

    def before_train(self, runner: Runner) -> None:
        if pretrained := hook_of(runner, PretrainedHook):
            self._notes.add(pretrained.notes)
        if runner.epoch:
            self._notes.add(f"Resuming after epoch {runner.epoch} of {runner.max_epochs}.")
        self._task = self.bar.add_task("Starting", total=runner.max_iters, completed=runner.iter)
        self.bar.start()

    def after_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any, outputs: Any) -> None:
        text = f"Epoch {runner.epoch + 1}/{runner.max_epochs}, loss {outputs['loss'].item():.3f}"
        self.bar.update(self._task, advance=1, description=text)
        self._trained = True

    def before_val_epoch(self, runner: Runner) -> None:
        self.bar.update(self._task, description=f"Epoch {runner.epoch}/{runner.max_epochs}, validating")

    def before_train_epoch(self, runner: Runner) -> None:
        """Prints the line of the epoch before, which has been validated by now if it is going to be."""
        if not (self._trained and (history := hook_of(runner, HistoryHook))):
            return
        row = history.epochs[-1]
        parts = [f"Epoch {row['epoch']}/{runner.max_epochs}", f"loss {row['loss']:.3f}"]
        parts.append(f"{row['images'] / row['seconds']:.1f} images/s")
        if "mAP50" in row:
            parts.append(f"mAP50 {row['mAP50']:.4f} ({row['protocol']})")
        if "mAP" in row:
            parts.append(f"mAP {row['mAP']:.4f}")
        if left := self.bar.tasks[0].time_remaining:
            parts.append(f"{left / 60:.1f} min left")
        print("   ".join(parts), flush=True)

    after_train = before_train_epoch
