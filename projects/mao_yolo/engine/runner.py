"""mmengine's Runner, with this project's data, pretrained starts and checkpoints."""

import logging
import uuid
from contextlib import nullcontext
from dataclasses import asdict
from typing import Any

import torch
from mmengine.dist import get_world_size
from mmengine.evaluator import Evaluator
from mmengine.logging import MMLogger
from mmengine.model import MMDistributedDataParallel
from mmengine.runner import EpochBasedTrainLoop, Runner
from torch import nn

from mao_yolo.engine import hardware
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import config_errors, plain
from mao_yolo.engine.hooks import AverageWeightsHook, FreezeBackboneHook, HistoryHook, ProgressHook, SaveHook
from mao_yolo.engine.loaders import CanvasDataset, build_loader
from mao_yolo.engine.metric import ProtocolMetric
from mao_yolo.engine.optimiser import build_optimiser
from mao_yolo.engine.plan import Plan
from mao_yolo.engine.resume import identity
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.models import CanvasDetector
from mao_yolo.models.weights.transfer import Transfer


class _TrainLoop(EpochBasedTrainLoop):
    """Adds the hook point `after_epoch`, which comes once an epoch has been trained and validated."""

    def run(self) -> nn.Module:
        self.runner.call_hook("before_train")
        if self._epoch == self._max_epochs:  # a finished run was resumed, and only its scores are wanted
            self.runner.val_loop.run()
        while self._epoch < self._max_epochs and not self.stop_training:
            self.run_epoch()
            if self._epoch % self.val_interval == 0 or self._epoch == self._max_epochs or self.stop_training:
                self.runner.val_loop.run()
            self.runner.call_hook("after_epoch")
        self.runner.call_hook("after_train")
        return self.runner.model


class CanvasRunner(Runner):
    """Trains `detector`, whose weights are already those to start from, as the plan says."""

    def __init__(
        self,
        plan: Plan,
        detector: CanvasDetector,
        pretrained: Transfer,
        datasets: tuple[CanvasDataset, CanvasDataset],
        device: torch.device,
        folder: RunFolder,
        overrides: dict[str, Any],
        resumed: Checkpoint | None = None,
    ) -> None:
        cfg = plan.cfg
        self.plan, self.detector, self.pretrained = plan, detector.to(device), pretrained
        self.device, self.folder, self.overrides, self.resumed = device, folder, overrides, resumed
        self.identity = identity(plan, get_world_size())
        self.metric = ProtocolMetric(plan.val, plan.card.mapping, str(plan.card.data.protocol))
        self.history, self.progress = HistoryHook(), ProgressHook()
        self.precision = hardware.pick_precision(cfg.precision, device)

        loaders = []
        for dataset, section in zip(datasets, ("train_dataloader", "val_dataloader"), strict=True):
            options = {"num_workers": hardware.pick_workers(device)} | {
                k: v for k, v in cfg[section].items() if v is not None
            }
            with config_errors(section):
                loaders.append(build_loader(dataset, device, **options))
        hardware.tune_process(device, loaders[0].num_workers)
        with config_errors("hooks"):
            super().__init__(
                model=detector,
                work_dir=str(folder.path),
                train_dataloader=loaders[0],
                val_dataloader=loaders[1],
                train_cfg={"type": _TrainLoop, **cfg.train_cfg},
                val_cfg={},
                val_evaluator=Evaluator(self.metric),
                optim_wrapper=cfg.optim_wrapper,
                default_hooks={"checkpoint": None, **cfg.default_hooks},
                custom_hooks=[self.history, *cfg.custom_hooks],
                launcher=cfg.launcher,
                env_cfg=cfg.env_cfg,
                log_level=cfg.log_level,
                visualizer=cfg.visualizer,
                default_scope=cfg.default_scope,
                randomness=cfg.randomness,
                experiment_name=f"{plan.card.name}_{uuid.uuid4().hex[:6]}",  # it keys mmengine's singletons
                cfg=cfg,
            )
        if self.rank == 0:
            for hook in (SaveHook(), self.progress):
                self.register_hook(hook)

    def build_logger(
        self, log_level: int | str = "INFO", log_file: str | None = None, **kwargs: Any
    ) -> MMLogger:
        """Everything goes into `train.log`; the terminal is left to the progress bar and to warnings."""
        logger = super().build_logger(log_level, str(self.folder.path / "train.log"), **kwargs)
        for handler in logger.handlers:
            if not isinstance(handler, logging.FileHandler):
                handler.setLevel(max(handler.level, logging.WARNING))
        return logger

    def wrap_model(self, model_wrapper_cfg: Any, model: nn.Module) -> nn.Module:
        """mmengine's own always takes the GPU if there is one, and cannot run several processes without."""
        if not self.distributed:
            return model
        on_gpu = self.device.type == "cuda"
        if self.cfg.sync_bn and on_gpu:
            model = nn.SyncBatchNorm.convert_sync_batchnorm(model)
        freezes = any(
            hook and hook["type"] == FreezeBackboneHook.__name__ for hook in self.cfg.default_hooks.values()
        )
        return MMDistributedDataParallel(
            model,
            device_ids=[self.device] if on_gpu else None,
            broadcast_buffers=False,
            find_unused_parameters=freezes,
        )

    def build_optim_wrapper(self, optim_wrapper: Any) -> Any:
        total_batch = self.train_dataloader.batch_size * self.world_size
        with config_errors("optim_wrapper"):
            return build_optimiser(self.detector, self.precision, total_batch, **plain(optim_wrapper))

    def dump_config(self) -> None:
        """Left to `SaveHook`, so that a run which fails to start does not mark its folder as used."""

    def _init_model_weights(self) -> None:
        """They were initialised before the pretrained ones were loaded."""

    def _stateful_hooks(self) -> dict[str, Any]:
        return {type(hook).__name__: hook for hook in self.hooks if hasattr(hook, "state_dict")}

    def checkpoint(self) -> Checkpoint:
        """The run as it stands between two epochs."""
        raw = dict(self.detector.state_dict())
        hooks = {name: hook.state_dict() for name, hook in self._stateful_hooks().items()}
        training = {
            "weights": raw,
            "optimiser": self.optim_wrapper.state_dict(),
            "hooks": hooks,
            "pretrained": asdict(self.pretrained),
            "overrides": plain(self.overrides),
            "identity": self.identity,
        }
        averaged = raw | hooks.get(AverageWeightsHook.__name__, {})
        return Checkpoint(self.plan.card, plain(self.cfg.model), averaged, self.epoch, training)

    def load_or_resume(self) -> None:
        if self.resumed and (state := self.resumed.training):
            self.detector.load_state_dict(state["weights"])
            if self.precision != "float16":
                state["optimiser"].pop("loss_scaler", None)
            self.optim_wrapper.load_state_dict(state["optimiser"])
            for name, hook in self._stateful_hooks().items():
                hook.load_state_dict(state["hooks"][name])
            self.train_loop._epoch = self.resumed.epoch
            self.train_loop._iter = self.resumed.epoch * len(self.train_dataloader)

    def train(self) -> nn.Module:
        with self.progress.bar if self.rank == 0 else nullcontext():
            return super().train()
