"""A training run, from a config to its `result.json`."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from mmengine import Config
from mmengine.dist import broadcast_object_list, is_main_process

from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes
from mao_yolo.engine import resume as resuming
from mao_yolo.engine.config import config_errors, config_name, load_config
from mao_yolo.engine.distributed import launched
from mao_yolo.engine.hooks import ProgressHook
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.results import FinishedRun, finish_run
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.runner import QuietRunner, naming_the_model
from mao_yolo.engine.stock import transfers_weights
from mao_yolo.models.weights.sources import published


def _agreed_folder(cfg: Config, resume: bool) -> RunFolder:
    """The first process chooses, since the others could find its new folder taken."""
    choice = [RunFolder.choose(cfg.work_dir, config_name(cfg), resume) if is_main_process() else None]
    broadcast_object_list(choice)
    assert choice[0]
    return choice[0]


def _build(runner: QuietRunner) -> None:
    """Build each section in turn, as `Runner.train` would, so that a mistake in one is named as such."""
    with config_errors("train_dataloader"):
        _ = runner.train_loop
    with config_errors("val_dataloader` or `val_evaluator"):
        _ = runner.val_loop
    with config_errors("optim_wrapper"):
        runner.optim_wrapper = runner.build_optim_wrapper(runner.optim_wrapper)
    if runner.param_schedulers is not None and not (runner.auto_scale_lr or {}).get("enable"):
        with config_errors("param_scheduler"):
            runner.param_schedulers = runner.build_param_scheduler(runner.param_schedulers)


def run_training(
    config: StrPath | Config, overrides: Mapping[str, Any], resume: bool, notes: Notes
) -> FinishedRun | None:
    """Train, and return the outcome; None in all but a distributed run's first process.

    Nothing is written until the config and the labels have been read and the pretrained weights fetched.
    """
    start = time.perf_counter()
    given, overrides = load_config(config), dict(overrides)
    cfg = load_config(given, overrides)
    with launched(cfg.launcher, cfg.device) as device, naming_the_model(cfg), ExitStack() as stack:
        resume = resume or bool(cfg.get("resume"))
        # mmengine's way to name the checkpoint to resume. One from another folder starts a folder of its own.
        from_file = cfg.get("resume") and cfg.get("load_from")
        in_place = (
            bool(cfg.work_dir and RunFolder(Path(cfg.work_dir)).holds(from_file)) if from_file else resume
        )
        folder = _agreed_folder(cfg, in_place) if resume or cfg.work_dir else None
        if folder and resume:
            last = Path(from_file or folder.last)
            stored = resuming.remembered(resuming.load_resumable(last))
            overrides = stored | overrides | {"resume": True, "load_from": str(last)}
        resolved = resolve(given, overrides)
        cfg = resolved.cfg
        if transfers_weights(cfg) and not cfg.get("load_from") and str(cfg.pretrained).lower() == "coco":
            published(cfg.model).fetch()

        folder = folder or _agreed_folder(cfg, resume)
        cfg.work_dir, progress = str(folder.path), ProgressHook(notes)
        if is_main_process():
            notes.add(resolved.notes)
            stack.enter_context(folder.claimed(in_place))
        with config_errors("model` or `hooks"):
            runner = stack.enter_context(closing(QuietRunner.from_resolved(cfg)))
        _build(runner)
        for note in resolved.notes:
            runner.logger.info(note)
        if is_main_process():
            notes.add(f"Training on {device} in {runner.precision}, into {folder.path}.")
            runner.register_hook(progress)
            stack.callback(progress.bar.stop)
        runner.train()
        return finish_run(runner, folder, resolved, time.perf_counter() - start)


def train(
    config: StrPath | Config, overrides: Mapping[str, Any], resume: bool = False
) -> dict[str, Any] | None:
    """`run_training` for a log: it prints the notes, and returns the content of `result.json`."""
    run = run_training(config, overrides, resume, Notes(print))
    return run.result if run else None
