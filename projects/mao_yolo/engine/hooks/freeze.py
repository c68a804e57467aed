"""Keeping parts of the pretrained network as they are.

Both hooks act at an epoch's first step, because the loop calls `train()` after `before_train_epoch`.
"""

from collections.abc import Sequence
from typing import Any

from mmcv.cnn import ConvModule
from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner
from torch.nn.modules.batchnorm import _BatchNorm

from mao_yolo.engine.hooks.access import hook_of, model_of
from mao_yolo.engine.hooks.pretrained import PretrainedHook


def _pretrained(runner: Runner) -> Sequence[str]:
    """Return the names of the pretrained parameters. Without a record of them, the backbone's count."""
    if (hook := hook_of(runner, PretrainedHook)) and hook.transfer:
        return hook.transfer.loaded
    return [name for name, _ in model_of(runner).backbone.named_parameters("backbone")]


@HOOKS.register_module()
class FreezeBackboneHook(Hook):
    """Freezes the backbone's pretrained weights and their batch statistics for the first `share` of epochs.

    What was not loaded, such as a new attention block or a whole backbone trained from scratch, is
    never frozen: it would stay at its random values. With `stages`, only the stem and that many stages are
    frozen. They have the largest maps, so leaving out their backward pass saves much of a step.
    """

    def __init__(self, share: float, stages: int | None = None) -> None:
        self.share = share
        self.parts = ("",) if stages is None else ("stem.", *(f"stage{i + 1}." for i in range(stages)))

    def before_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any = None) -> None:
        if batch_idx:
            return
        model, frozen = model_of(runner), runner.epoch < round(self.share * runner.max_epochs)
        for name in _pretrained(runner):
            if name.startswith(tuple(f"backbone.{part}" for part in self.parts)):
                model.get_parameter(name).requires_grad = not frozen
                layer = model.get_submodule(name.rpartition(".")[0])
                if frozen and isinstance(layer, _BatchNorm):
                    layer.eval()


@HOOKS.register_module()
class FreezeStatisticsHook(Hook):
    """Pretrained batch norms keep their statistics, and learn only their scale and shift.

    On little data that keeps more of what the layers know. Such a norm is also folded into its
    convolution's weights at each step (You et al., arXiv:2305.11624), which saves a pass over the map.
    """

    def before_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any = None) -> None:
        if batch_idx:
            return
        pretrained = set(_pretrained(runner))
        for name, layer in model_of(runner).named_modules():
            if isinstance(layer, ConvModule) and f"{name}.{layer.norm_name}.bias" in pretrained:
                layer.turn_on_fast_conv_bn_eval(not layer.transposed)  # mmcv cannot fold into those
                layer.eval()
