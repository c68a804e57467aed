"""Keeping parts of the pretrained network as they are."""

from typing import TYPE_CHECKING, Any

from mmcv.cnn import ConvModule
from mmengine.hooks import Hook
from mmyolo.registry import HOOKS
from torch.nn.modules.batchnorm import _BatchNorm

if TYPE_CHECKING:
    from mao_yolo.engine.runner import CanvasRunner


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

    def before_train_iter(self, runner: "CanvasRunner", batch_idx: int, data_batch: Any = None) -> None:
        if batch_idx:  # at an epoch's first step, because the loop has only just called `train()`
            return
        frozen = runner.epoch < round(self.share * runner.max_epochs)
        for name in runner.pretrained.loaded:
            if name.startswith(tuple(f"backbone.{part}" for part in self.parts)):
                runner.detector.get_parameter(name).requires_grad = not frozen
                layer = runner.detector.get_submodule(name.rpartition(".")[0])
                if frozen and isinstance(layer, _BatchNorm):
                    layer.eval()


@HOOKS.register_module()
class FreezeStatisticsHook(Hook):
    """Pretrained batch norms keep their statistics, and learn only their scale and shift.

    On little data that keeps more of what the layers know. Such a norm is also folded into its
    convolution's weights at each step (You et al., arXiv:2305.11624), which saves a pass over the map.
    """

    def before_train_iter(self, runner: "CanvasRunner", batch_idx: int, data_batch: Any = None) -> None:
        if batch_idx:
            return
        for name, layer in runner.detector.named_modules():
            if isinstance(layer, ConvModule) and f"{name}.{layer.norm_name}.bias" in runner.pretrained.loaded:
                layer.turn_on_fast_conv_bn_eval(not layer.transposed)  # mmcv cannot fold into those
                layer.eval()
