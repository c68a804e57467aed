"""Makes up for what a fresh attention block does to the pretrained features that pass through it."""

from collections.abc import Iterator

import torch
from mmcv.cnn import ConvModule
from torch import Tensor, nn
from torch.nn.functional import silu

from mao_yolo.models.attention import Attention


def gated_convs(model: nn.Module) -> Iterator[tuple[str, Attention, ConvModule]]:
    """Each attention block's name, the block, and the convolution that feeds it."""
    for name, module in model.named_modules():
        if isinstance(module, Attention):
            parent_name, _, slot = name.rpartition(".")
            before = model.get_submodule(parent_name)
            if isinstance(before, nn.Sequential):  # the end of a stage
                before = before[int(slot) - 1]
            if feeder := getattr(before, "final_conv", None) or getattr(before, "conv2", None):
                yield name, module, feeder


def _undo_gain(scale: Tensor, shift: Tensor, gain: Tensor) -> Tensor:
    """Batch-norm scales and shifts, (2, C), after which `gain` times the SiLU is what the SiLU was.

    SiLU is not homogeneous, so this is a least-squares fit (Gauss-Newton) over a normal input.
    """
    normal = torch.special.ndtri((torch.arange(64) + 0.5) / 64)
    basis = torch.stack([normal, torch.ones_like(normal)], 1)
    before = torch.stack([scale, shift], 1)
    wanted, fitted = silu(before @ basis.T) / gain[:, None], before / gain[:, None]
    for _ in range(20):
        z = fitted @ basis.T
        jacobian = (z.sigmoid() * (1 + z - silu(z)))[..., None] * basis
        damped = jacobian.mT @ jacobian + torch.eye(2)
        fitted += torch.linalg.solve(damped, jacobian.mT @ (wanted - silu(z))[..., None])[..., 0]
    return fitted.T


def compensate(block: Attention, feeder: ConvModule) -> None:
    """Reorder and scale up the feeder's channels by as much as the block reorders and scales them down."""
    one_channel_each = torch.eye(feeder.out_channels)[..., None, None].expand(-1, -1, 2, 2)
    training = block.training
    gain, comes_out_as = block.eval()(one_channel_each).mean((2, 3)).max(1)
    block.train(training)
    norm = feeder.bn
    for tensor in (feeder.conv.weight, norm.weight, norm.bias, norm.running_mean, norm.running_var):
        tensor.copy_(tensor[comes_out_as])
    norm.weight[:], norm.bias[:] = _undo_gain(norm.weight, norm.bias, gain)
