"""Stops a run whose config does not say what it does."""

from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.core.errors import UserError
from mao_yolo.engine.keys import mapping_of, stale_keys

_HOW_TO_RESOLVE = (
    "Build the runner with `RUNNERS.build(cfg)`, or give `Runner.from_cfg` the result of "
    "`mao_yolo.engine.resolve.resolve(cfg).cfg`."
)


@HOOKS.register_module()
class CheckConfigHook(Hook):
    """Catches what a plain Runner would let pass: a short key changed without `resolve`, and a checkpoint
    that is scored with other classes or another focus than it was trained with."""

    priority = "HIGHEST"

    def __init__(self) -> None:
        self._loaded: dict[str, Any] = {}

    def before_run(self, runner: Runner) -> None:
        for key in stale_keys(runner.cfg):
            raise UserError(f"The config's `{key}` has not been carried into its loaders. {_HOW_TO_RESOLVE}")

    def before_train(self, runner: Runner) -> None:
        self._loaded = {}  # training makes the checkpoint's weights fit this config
        classes, count = runner.train_dataloader.dataset.metainfo["classes"], runner.cfg.model.num_classes
        if len(classes) != count:
            raise UserError(f"The data has {len(classes)} classes and the model {count}. {_HOW_TO_RESOLVE}")

    def after_load_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        self._loaded = {key: checkpoint[key] for key in ("classes", "mapping") if key in checkpoint}

    def before_val(self, runner: Runner) -> None:
        self._check_scoring(runner, runner.val_dataloader.dataset.metainfo["classes"])

    def before_test(self, runner: Runner) -> None:
        self._check_scoring(runner, runner.test_dataloader.dataset.metainfo["classes"])

    def _check_scoring(self, runner: Runner, classes: tuple[str, ...]) -> None:
        if "mapping" not in self._loaded:
            return
        trained, mapping = self._loaded["mapping"], mapping_of(runner.cfg).to_dict()
        if list(classes) != self._loaded["classes"] or any(
            mapping.get(k) != trained.get(k) for k in ("across", "down")
        ):
            raise UserError(
                "The checkpoint was trained with other classes or another focus than this config and its "
                "data give. `mao-yolo test CHECKPOINT --data DIR` scores it on its own terms."
            )
