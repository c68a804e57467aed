"""Checkpoints, after every epoch."""

from dataclasses import replace
from typing import TYPE_CHECKING

from mmengine import Config
from mmengine.hooks import Hook

from mao_yolo.core.files import atomic_write
from mao_yolo.engine.hooks.history import diverged

if TYPE_CHECKING:
    from mao_yolo.engine.runner import CanvasRunner


class SaveHook(Hook):
    """Writes `last.pth` last, so that a run stopped between two files repeats the epoch and loses nothing."""

    def before_train(self, runner: "CanvasRunner") -> None:
        if runner.epoch == 0:  # so that a run can be resumed from its first step on
            runner.checkpoint().save(runner.folder.last)
            reusable = runner.cfg.to_dict() | {"work_dir": None, "device": None, "launcher": "none"}
            with atomic_write(runner.folder.config) as file:
                file.write(Config(reusable).pretty_text.encode())
            if made := runner.plan.card.data.made_split:
                runner.folder.write_json("split.json", {"splits": made})

    def after_epoch(self, runner: "CanvasRunner") -> None:
        if not all(tensor.isfinite().all() for tensor in runner.detector.state_dict().values()):
            raise diverged(runner, "the weights", runner.epoch)
        checkpoint = runner.checkpoint()
        if runner.history.best is runner.history.epochs[-1]:
            replace(checkpoint, training=None).save(runner.folder.best)
        runner.folder.write_history(runner.history.epochs)
        checkpoint.save(runner.folder.last)
