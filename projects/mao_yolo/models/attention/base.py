"""What the attention blocks share: an initialisation with which they barely change their input."""

from torch import nn

OPEN = 4.0
"""The logit of a newly initialised gate, whose sigmoid then lets 98 % of the input through."""

QUIET = 1e-3
"""The standard deviation of a new gate's last weights. At zero, earlier layers get no gradient."""


class Attention(nn.Module):
    """An attention block. A new one only scales each channel by a constant, and may reorder the channels."""

    starts_open = True
    """Whether its gates start on the flat end of their sigmoid, where SGD needs longer steps to move them."""


def open_gate(layer: nn.Linear | nn.Conv2d | nn.BatchNorm2d, logit: float) -> None:
    """Make a layer put out `logit`, nearly whatever its input."""
    assert layer.bias is not None
    nn.init.normal_(layer.weight, std=QUIET)
    nn.init.constant_(layer.bias, logit)


def channel_mlp(channels: int, reduce_ratio: int, logit: float) -> nn.Sequential:
    """SE's perceptron on pooled features (B, C).

    Its layers are linear ones because MMYOLO's backbones reset every `Conv2d` they hold.
    """
    hidden = max(channels // reduce_ratio, 1)
    squeeze, excite = nn.Linear(channels, hidden), nn.Linear(hidden, channels)
    nn.init.ones_(squeeze.bias)  # narrow models have a single hidden unit, which must not start dead
    open_gate(excite, logit)
    return nn.Sequential(squeeze, nn.ReLU(), excite)
