"""MMYOLO's hook that ends YOLOX's mosaic, for resumed runs too. Importing this module registers it."""

from mmengine.runner import Runner
from mmyolo.engine import hooks
from mmyolo.registry import HOOKS


@HOOKS.register_module(force=True)
class YOLOXModeSwitchHook(hooks.YOLOXModeSwitchHook):
    """MMYOLO's own switches only in the very epoch that it names, which a resumed run may start after."""

    def before_train(self, runner: Runner) -> None:
        self.num_last_epochs: int = min(self.num_last_epochs, runner.max_epochs - runner.epoch - 1)
