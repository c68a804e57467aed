"""A run's files, after every epoch."""

from pathlib import Path
from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import IterBasedTrainLoop, Runner

from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.engine.config_file import write_config
from mao_yolo.engine.hooks.access import hook_of, model_of
from mao_yolo.engine.hooks.history import HistoryHook, diverged
from mao_yolo.engine.run_folder import RunFolder


def _save(runner: Runner, path: Path, resumable: bool) -> None:
    meta = {"epoch": runner.epoch, "iter": runner.iter}
    options = {
        "save_optimizer": resumable,
        "save_param_scheduler": resumable and bool(runner.param_schedulers),
    }
    with atomic_write(path) as partial:
        runner.save_checkpoint(str(path.parent), Path(partial.name).name, meta=meta, **options)


@HOOKS.register_module()
class SaveHook(Hook):
    """Writes `config.py`, `history.json`, `best.pth` and `last.pth`. A file replaces another only when whole.

    It saves between epochs, when the validation is over too, and before the first, so that a run can be
    resumed from its start. `last.pth` comes last: a run stopped between two files repeats the epoch.
    """

    priority = "ABOVE_NORMAL"  # so that the time of saving is not counted as the next epoch's

    def before_train(self, runner: Runner) -> None:
        self.folder = RunFolder(Path(runner.work_dir))
        resumed = runner._load_from if runner._resume else None
        goes_on = runner._resume and (not resumed or self.folder.holds(resumed))
        self._saved_step = runner.iter if goes_on and self.folder.last.is_file() else None
        if self._saved_step is not None and resumed and not self.folder.last.samefile(resumed):
            self._saved_step = -1  # an earlier epoch's file, which `last.pth` must now follow
        if runner.rank == 0 and not goes_on and self.folder.last.exists():
            raise UserError(f"{self.folder.path} already holds a run. Resume it, or choose another work_dir.")

    def before_train_epoch(self, runner: Runner) -> None:
        if runner.rank or runner.iter == self._saved_step:
            return
        if not all(tensor.isfinite().all() for tensor in model_of(runner).state_dict().values()):
            raise diverged(runner, "the weights", runner.epoch)
        if (history := hook_of(runner, HistoryHook)) and history.epochs:
            if history.best is history.epochs[-1]:
                _save(runner, self.folder.best, resumable=False)
            self.folder.write_history(history.epochs)
        _save(runner, self.folder.last, resumable=True)
        if self._saved_step is None or not self.folder.config.exists():
            write_config(runner.cfg, self.folder)
        with atomic_write(self.folder.path / "last_checkpoint") as file:  # where mmengine looks, to resume
            file.write(str(self.folder.last).encode())
        self._saved_step = runner.iter

    after_train = before_train_epoch

    def before_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any = None) -> None:
        """A loop that counts iterations has a single epoch, so it is saved as often as it is validated."""
        if isinstance(loop := runner.train_loop, IterBasedTrainLoop) and runner.iter % loop.val_interval == 0:
            self.before_train_epoch(runner)
