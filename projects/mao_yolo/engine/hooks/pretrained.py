"""The weights that a run starts from."""

import copy
from dataclasses import asdict
from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.core.errors import UserError
from mao_yolo.engine.hooks.access import model_of
from mao_yolo.engine.stock import transfers_weights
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

    `transfer` says which parameters did not start at random, and `notes` says so in sentences.
    """

    priority = "HIGHEST"

    def __init__(self) -> None:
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
            self.notes = self.transfer.notes
        for note in self.notes:
            runner.logger.info(note)

    def _load_pretrained(self, runner: Runner) -> Transfer:
        if (weights := find_weights(str(runner.cfg.pretrained), runner.cfg.model)) is None:
            return Transfer({}, (), ())
        # On a copy, since the transfer computes on the CPU, and others already hold the model's tensors.
        started = copy.deepcopy(model_of(runner)).cpu()
        loaded = transfer(weights, started, runner.train_dataloader.dataset.metainfo["classes"])
        model_of(runner).load_state_dict(started.state_dict())
        return loaded

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        checkpoint["pretrained"] = self.transfer and asdict(self.transfer) | {"source": None}
