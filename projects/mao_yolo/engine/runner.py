"""mmengine's Runner, with `resolve` in front and on the device that the config names."""

import copy
import logging
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import torch
from mmengine import Config
from mmengine.logging import MMLogger
from mmengine.model import MMDistributedDataParallel, revert_sync_batchnorm
from mmengine.registry import RUNNERS
from mmengine.runner import LogProcessor, Runner
from torch import nn

from mao_yolo.compat import albumentations, collate, yolox_switch  # noqa: F401
from mao_yolo.compat.checkpoints import load_file
from mao_yolo.compat.mmcv_ops import MissingOperation
from mao_yolo.core.errors import UserError
from mao_yolo.engine import hardware, hooks, transforms  # noqa: F401
from mao_yolo.engine.config import config_name
from mao_yolo.engine.distributed import join
from mao_yolo.engine.hooks.access import model_of
from mao_yolo.engine.initial_weights import seeded_by_name
from mao_yolo.engine.keys import WRAPPERS
from mao_yolo.engine.migrations import upgrade_training_state
from mao_yolo.engine.resolve import resolve

_NOT_THE_USERS = "deprecated|Failed to search registry"
"""Warnings that mmengine gives about its own calls."""


@contextmanager
def naming_the_model(cfg: Config) -> Iterator[None]:
    """Say which model it is that needs a compiled mmcv."""
    try:
        yield
    except MissingOperation as error:
        raise UserError(f"{config_name(cfg)} ({cfg.model.type}) cannot run here. {error}") from error


@RUNNERS.register_module()
class ResolvingRunner(Runner):
    """Our configs' `runner_type`. It resolves the config, and from there on acts as the stock Runner.

    That one always takes a GPU if there is one, and cannot run several processes without. This one follows
    the config's `device`. With one seed, it also starts the layers that two models have in common equal.
    """

    @classmethod
    def from_cfg(cls, cfg: Config) -> Self:
        join(cfg.get("launcher", "none"), cfg.get("device"))
        resolved = resolve(cfg)
        runner = cls.from_resolved(resolved.cfg)
        for note in resolved.notes:
            runner.logger.info(note)
        return runner

    @classmethod
    def from_resolved(cls, cfg: Config) -> Self:
        """Build a runner from a config that needs no resolving."""
        if (
            hardware.pick_device(cfg.device).type == "cpu"
            and (cfg.get("optim_wrapper") or {}).get("type") == "AmpOptimWrapper"
        ):
            raise UserError("Training in float16 needs a GPU; on a CPU choose bfloat16 or float32.")
        # These names key mmengine's singletons, which would otherwise be those of an earlier run.
        cfg = copy.deepcopy(cfg)
        cfg.experiment_name = cfg.get("experiment_name") or f"{config_name(cfg)}_{uuid.uuid4().hex[:6]}"
        (cfg.get("visualizer") or {}).pop("name", None)
        return super().from_cfg(cfg)

    @property
    def device(self) -> torch.device:
        return hardware.pick_device(self.cfg.device)

    @property
    def precision(self) -> str:
        wrapper = self.cfg.optim_wrapper.get("type")
        return next((name for name, kind in WRAPPERS.items() if kind == wrapper), "float32")

    def setup_env(self, env_cfg: dict[str, Any]) -> None:
        super().setup_env(env_cfg)
        hardware.tune_process(self.device, (self.cfg.get("train_dataloader") or {}).get("num_workers", 0))

    def build_model(self, model: nn.Module | dict[str, Any]) -> nn.Module:
        build = partial(super().build_model, model)
        with seeded_by_name(build, f"build {self.seed}"):
            return build()

    def _init_model_weights(self) -> None:
        spare = copy.deepcopy(model_of(self))

        def rehearse() -> nn.Module:
            spare.init_weights()
            return spare

        with seeded_by_name(rehearse, f"init {self.seed}"):
            super()._init_model_weights()

    def wrap_model(self, model_wrapper_cfg: Any, model: nn.Module) -> nn.Module:
        if self.device.type == "cuda":
            return super().wrap_model(model_wrapper_cfg, model)
        model, unused = revert_sync_batchnorm(model), self.cfg.get("find_unused_parameters", False)
        if not self.distributed:
            return model
        return MMDistributedDataParallel(model, broadcast_buffers=False, find_unused_parameters=unused)

    def train(self) -> nn.Module:
        with hardware.exact_float32 if self.cfg.precision == "float32" else nullcontext():
            return super().train()

    def dump_config(self) -> None:
        """Left to `SaveHook`, so that a run which fails to start does not mark its folder as used."""

    def resume(self, filename: str, **options: Any) -> None:
        with TemporaryDirectory() as folder:
            if (content := load_file(filename)).get("version") == 1:
                torch.save(upgrade_training_state(content, self), filename := f"{folder}/upgraded.pth")
            super().resume(filename, **{"map_location": "cpu"} | options)


class QuietRunner(ResolvingRunner):
    """For our own commands: the log goes into `train.log`, and the terminal gets only its warnings."""

    def build_logger(
        self, log_level: int | str = "INFO", log_file: str | None = None, **kwargs: Any
    ) -> MMLogger:
        logger = super().build_logger(log_level, str(Path(self.work_dir, "train.log")), **kwargs)
        for handler in logger.handlers:
            if not isinstance(handler, logging.FileHandler):
                handler.setLevel(max(handler.level, logging.WARNING))
                handler.addFilter(lambda record: not re.search(_NOT_THE_USERS, record.getMessage()))
        return logger

    def build_log_processor(self, log_processor: dict[str, Any]) -> LogProcessor:
        """Under MMYOLO's scope, mmengine would print a warning for finding its own class by name."""
        if log_processor.get("type") == LogProcessor.__name__:
            log_processor = {k: v for k, v in log_processor.items() if k not in ("type", "_scope_")}
        return super().build_log_processor(log_processor)

    def close(self) -> None:
        """Let go of the log, which would otherwise get whatever mmengine says later in this process."""
        MMLogger._instance_dict.pop(self.logger.instance_name, None)
        for handler in self.logger.handlers:
            handler.close()
