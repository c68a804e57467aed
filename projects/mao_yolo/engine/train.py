"""A training run, from a config's name to its results."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from mmengine import Config
from mmengine.dist import broadcast_object_list, get_world_size, is_main_process
from mmengine.runner import set_random_seed

from mao_yolo.core.errors import UserError
from mao_yolo.engine import resume as resuming
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import config_errors, load_config
from mao_yolo.engine.distributed import launched
from mao_yolo.engine.hardware import cores
from mao_yolo.engine.loaders import CanvasDataset
from mao_yolo.engine.machine import describe_machine
from mao_yolo.engine.plan import Plan, make_plan
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.runner import CanvasRunner
from mao_yolo.evaluation.stored import save_detections
from mao_yolo.models import CanvasDetector, build_detector
from mao_yolo.models.weights.sources import find_weights
from mao_yolo.models.weights.transfer import Transfer, transfer
from mao_yolo.reports.plots import plot_history, plot_pr_curves
from mao_yolo.reports.tables import print_scores


def _start_model(plan: Plan, resumed: Checkpoint | None) -> tuple[CanvasDetector, Transfer]:
    set_random_seed(plan.cfg.randomness.seed)
    with config_errors("model"):
        model = build_detector(plan.cfg.model)
    if resumed and resumed.training:
        return model, Transfer(**resumed.training["pretrained"])
    model.init_weights()
    weights = find_weights(str(plan.cfg.pretrained), plan.cfg.model)
    if weights is None:
        print("Starting from random weights.")
        return model, Transfer({}, (), ())
    loaded = transfer(weights, model, plan.card.classes)
    shares = ", ".join(f"{part} {share:.1%}" for part, share in loaded.shares.items())
    print(
        f"Loaded from {weights.source}: {shares}. Classes known to it: {', '.join(loaded.classes) or 'none'}."
    )
    if hasattr(model.backbone, "stage4") and not any(".stage4." in key for key in loaded.loaded):
        print(
            "It has no stage at stride 32, so that starts at random. On little data, consider "
            "model.backbone.last_stage=False or --pretrained coco."
        )
    return model, loaded


def new_plan(cfg: Config, name: str) -> Plan:
    """Keeps the split of a run that is being built on. A new draw would put its training images into test."""
    earlier = None
    with suppress(UserError):
        earlier = Checkpoint.load(Path(str(cfg.pretrained))).card.data.made_split
    return make_plan(cfg, name, earlier, extend_split=True)


def _datasets(plan: Plan) -> tuple[CanvasDataset, CanvasDataset]:
    room = plan.cfg.data.cache_gb * 2**30
    datasets = plan.training_set(), CanvasDataset(plan.val, plan.card.mapping)
    for dataset in datasets:
        room -= dataset.images.fill(room, cores())
    if unbent := datasets[0].unbent_images:
        unbent.fill(room, cores(), checked=True)
    return datasets


def _finish(runner: CanvasRunner, seconds: float) -> dict[str, Any]:
    folder, history, scores = runner.folder, runner.history, runner.metric.scores
    assert scores and history.best
    plot_history({runner.plan.card.name: history.epochs}, folder.path / "curves.png")
    plot_pr_curves(scores, folder.path / "pr_curves.png")
    result = scores.to_json() | {
        "split": runner.plan.val.name,
        "train_split": runner.plan.train.name,
        "train_images": len(runner.plan.train),
        "best_mAP50": history.best["mAP50"],
        "best_epoch": history.best["epoch"],
        "seconds": seconds,
        "images_per_second": history.images_per_second,
        "pretrained": runner.pretrained.shares,
        "work_dir": str(folder.path),
        "device": str(runner.device),
        "machine": describe_machine(str(runner.device)),
    }
    save_detections(folder.detections, runner.metric.detections)
    folder.write_json(folder.result.name, result)
    print_scores(scores, runner.plan.val)
    print(
        f"These are the scores of {folder.last}; best.pth, from epoch {result['best_epoch']}, lies beside it."
    )
    return result


def _agreed_folder(cfg: Config, name: str, resume: bool) -> RunFolder:
    """The first process chooses, since the others could find its new folder taken."""
    choice = [RunFolder.choose(cfg.work_dir, name, resume) if is_main_process() else None]
    broadcast_object_list(choice)
    assert choice[0]
    return choice[0]


def train(config: Path, overrides: Mapping[str, Any], resume: bool = False) -> dict[str, Any] | None:
    """Train and return the last checkpoint's scores; None in all but a distributed run's first process.

    Nothing is written until the config, the data and the pretrained weights have all been read.
    """
    start, overrides = time.perf_counter(), dict(overrides)
    cfg = load_config(config, overrides)
    with launched(cfg.launcher, cfg.device) as device, ExitStack() as stack:
        if not is_main_process():
            stack.enter_context(redirect_stdout(None))
        folder = _agreed_folder(cfg, config.stem, resume) if resume or cfg.work_dir else None
        resumed = Checkpoint.load(folder.last) if folder and resume else None
        if resumed is None:
            plan = new_plan(cfg, config.stem)
        elif resumed.training is None:
            raise UserError("last.pth holds weights alone, so there is nothing to resume.")
        else:
            overrides = resuming.remembered(resumed.training["overrides"]) | overrides
            plan = make_plan(load_config(config, overrides), config.stem, resumed.card.data.made_split)
            resuming.check_same_run(resumed.training["identity"], resuming.identity(plan, get_world_size()))
            print(f"Resuming after epoch {resumed.epoch} of {plan.cfg.train_cfg.max_epochs}.")
        model, pretrained = _start_model(plan, resumed)
        datasets = _datasets(plan)

        folder = folder or _agreed_folder(cfg, config.stem, resume)
        if is_main_process():
            stack.enter_context(folder.claimed(resume))
        runner = CanvasRunner(plan, model, pretrained, datasets, device, folder, overrides, resumed)
        for problem in plan.problems:
            runner.logger.info(problem)
        print(f"Training on {device} in {runner.precision}, into {folder.path}.")
        runner.train()
        return _finish(runner, time.perf_counter() - start) if is_main_process() else None
