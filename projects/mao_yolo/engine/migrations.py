"""Opens what a run stored in version 1 of the formats: its `config.py`, and the state for resuming."""

import warnings
from typing import Any

import torch
from mmengine import Config
from mmengine.runner import Runner

from mao_yolo.compat.config_bases import CONFIGS


def upgrade_config(cfg: Config) -> None:
    """A version 1 config has only the short keys. It gets the usual ones, for `resolve` to fill in."""
    if "dataset" in (cfg.get("train_dataloader") or {"dataset": None}):
        return
    usual = Config.fromfile(CONFIGS / "_base_/runtime.py")
    usual.merge_from_dict(Config.fromfile(CONFIGS / "_base_/datasets/evaluation.py").to_dict())
    usual.merge_from_dict(cfg.to_dict() | {"visualizer": cfg.visualizer | {"type": usual.visualizer.type}})
    usual.data.setdefault("ignored", "background")
    for key, value in usual.items():
        cfg[key] = value


def upgrade_training_state(checkpoint: dict[str, Any], runner: Runner) -> dict[str, Any]:
    """Return a version 1 checkpoint in mmengine's layout, for a runner that is about to resume from it.

    Its schedule was a function of the step, so the runner's schedulers are stepped to where it stopped.
    """
    state, epoch = checkpoint["training"], checkpoint["epoch"]
    step = epoch * len(runner.train_dataloader)
    with warnings.catch_warnings(action="ignore"):  # about schedulers that step before the optimiser has
        for done in range(1, step + 1):
            for scheduler in runner.param_schedulers or ():
                if not scheduler.by_epoch or done % len(runner.train_dataloader) == 0:
                    scheduler.step()
    upgraded = {
        "meta": {"epoch": epoch, "iter": step, "dataset_meta": runner.train_dataloader.dataset.metainfo},
        "message_hub": {"log_scalars": {}, "runtime_info": {}, "resumed_keys": {}},
        "optimizer": runner.optim_wrapper.state_dict() | {"state": state["optimiser"]["state"]},
        "history": state["hooks"]["HistoryHook"],
        "pretrained": state["pretrained"],
    }
    if "AverageWeightsHook" in state["hooks"]:
        raw = {f"module.{name}": tensor for name, tensor in state["weights"].items()}
        upgraded["ema_state_dict"] = {"steps": torch.tensor(step), **raw}
    return checkpoint | upgraded
