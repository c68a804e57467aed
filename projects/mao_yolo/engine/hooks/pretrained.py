"""The weights that a run starts from."""

import copy
import time
from dataclasses import asdict, replace
from typing import Any

from mmengine.dist import broadcast_object_list
from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.core.errors import UserError
from mao_yolo.engine.hooks.access import model_of
from mao_yolo.engine.start import imitate_pretrained
from mao_yolo.engine.stock import transfers_weights
from mao_yolo.models.weights.reading import Weights
from mao_yolo.models.weights.sources import find_weights
from mao_yolo.models.weights.transfer import Transfer, transfer


def _loaded_by_name(runner: Runner, tensors: dict[str, Any]) -> Transfer:
    """Return what mmengine takes from a checkpoint: the tensors whose names and shapes both fit."""
    shapes = {
        name.removeprefix("module."): getattr(tensor, "shape", None) for name, tensor in tensors.items()
    }
    loaded, shares = [], {}
    for part, module in model_of(runner).named_children():
        if sizes := {name: tensor for name, tensor in module.named_parameters(part)}:
            loaded += (own := [name for name, tensor in sizes.items() if shapes.get(name) == tensor.shape])
            total = sum(tensor.numel() for tensor in sizes.values())
            shares[part.removeprefix("bbox_")] = sum(sizes[name].numel() for name in own) / total
    return Transfer(shares, tuple(loaded), ())


@HOOKS.register_module()
class PretrainedHook(Hook):
    """Loads the config's `pretrained` weights, unless the runner has loaded a checkpoint, and keeps a record.

    `transfer` says which parameters did not start at random, and `notes` says so in sentences. With
    `imitate`, a YOLOv5's changed layers are then fitted to the pretrained network on training images.
    """

    priority = "HIGHEST"

    def __init__(self, imitate: bool = True) -> None:
        self.imitate = imitate
        self.transfer: Transfer | None = None
        self.notes: list[str] = []

    def after_load_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        if runner._resume:
            self.transfer = Transfer(**checkpoint["pretrained"]) if checkpoint.get("pretrained") else None
            return
        self.transfer = _loaded_by_name(runner, checkpoint.get("state_dict", checkpoint))
        if not self.transfer.loaded:
            raise UserError(f"No tensor of {runner._load_from} fits this model by name and shape.")
        shares = ", ".join(f"{part} {share:.1%}" for part, share in self.transfer.shares.items())
        self.notes = [f"Loaded from {runner._load_from}: {shares}."]

    def before_train(self, runner: Runner) -> None:
        if not runner._has_loaded and transfers_weights(runner.cfg):
            self.transfer = self._load_pretrained(runner)
            self.notes = self.transfer.notes + self.notes
        for note in self.notes:
            runner.logger.info(note)

    def _load_pretrained(self, runner: Runner) -> Transfer:
        if (weights := find_weights(str(runner.cfg.pretrained), runner.cfg.model)) is None:
            return Transfer({}, (), ())
        # The first process decides for all, since imitation depends on the samples that it draws.
        outcome: list[Any] = [*self._start(runner, weights)] if runner.rank == 0 else [None, None]
        broadcast_object_list(outcome)
        state, loaded = outcome
        model_of(runner).load_state_dict(state)
        return loaded

    def _start(self, runner: Runner, weights: Weights) -> tuple[dict[str, Any], Transfer]:
        # On a copy, since the transfer computes on the CPU, and others already hold the model's tensors.
        started, dataset = copy.deepcopy(model_of(runner)).cpu(), runner.train_dataloader.dataset
        loaded, start = transfer(weights, started, dataset.metainfo["classes"]), time.perf_counter()
        if self.imitate and (layers := imitate_pretrained(started.eval(), weights, runner.cfg, dataset)):
            fitted = (key for name in layers for key, _ in started.get_submodule(name).named_parameters(name))
            loaded = replace(loaded, loaded=tuple(dict.fromkeys([*loaded.loaded, *fitted])))
            seconds = time.perf_counter() - start
            self.notes = [f"Fitted {len(layers)} changed layers to imitate that network, in {seconds:.0f} s."]
        return started.state_dict(), loaded

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        checkpoint["pretrained"] = self.transfer and asdict(self.transfer) | {"source": None}
