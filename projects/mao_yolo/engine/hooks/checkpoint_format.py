"""Makes every checkpoint that the runner saves one of ours."""

from dataclasses import asdict, replace
from statistics import median
from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.suppression import Suppression
from mao_yolo.data.fingerprints import pack
from mao_yolo.data.transforms.cache import original_size
from mao_yolo.engine.checkpoint import Checkpoint, plain_data
from mao_yolo.engine.config import config_name, plain
from mao_yolo.engine.hooks.access import labelled_dataset, model_of
from mao_yolo.engine.keys import mapping_of
from mao_yolo.engine.resume import identity
from mao_yolo.engine.training_images import earlier_data, trained_on
from mao_yolo.models import CanvasDetector


@HOOKS.register_module()
class CheckpointFormatHook(Hook):
    """Leaves only tensors and plain values in a checkpoint, and adds what describes the model and its run.

    This holds for a stock `CheckpointHook`'s files too. The config's text is left out, since mmdet
    would run it.
    """

    priority = "LOWEST"  # after the hooks that add to a checkpoint

    def before_train(self, runner: Runner) -> None:
        dataset = labelled_dataset(runner.train_dataloader.dataset)
        self._source, train = (dataset.source, dataset.split) if dataset else (DataSource(), None)
        if runner.rank == 0 and len(known := trained_on(train, earlier_data(runner.cfg))):
            self._source = replace(self._source, trained_on=pack(known))
        if train:
            aspects = [width / height for width, height in map(original_size, train.annotations)]
            self._source = replace(self._source, aspect=median(aspects))

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        cfg, model, meta, source = runner.cfg, model_of(runner), checkpoint["meta"], self._source
        checkpoint["data"] = asdict(source)
        if isinstance(model, CanvasDetector):
            classes = tuple(meta["dataset_meta"]["classes"])
            card = ModelCard(
                config_name(cfg),
                classes,
                mapping_of(cfg),
                Suppression(**cfg.model.get("test_cfg") or {}),
                source,
            )
            checkpoint |= Checkpoint(
                card, plain(cfg.model), checkpoint["state_dict"], meta["epoch"]
            ).to_dict()
        else:
            checkpoint["size"] = cfg.get("size")

        del meta["cfg"]
        info = {
            key: value for key, value in checkpoint["message_hub"]["runtime_info"].items() if key != "cfg"
        }
        checkpoint["message_hub"] = {
            "log_scalars": {},
            "runtime_info": info,
            "resumed_keys": dict.fromkeys(info, True),
        }
        if "optimizer" in checkpoint:
            overrides = cfg.get("provenance", {}).get("overrides", {})
            checkpoint["training"] = {"overrides": overrides, "identity": identity(cfg, runner.world_size)}
        else:
            checkpoint.pop("ema_state_dict", None)  # the raw weights, which only resuming needs
        checkpoint |= plain_data(checkpoint)
