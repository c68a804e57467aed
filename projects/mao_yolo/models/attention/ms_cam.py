"""Multi-Scale Channel Attention Module (Dai et al., arXiv:2009.14082).

The convolutions have no biases, which the batch norms after them would cancel.
"""

from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.models.attention.base import OPEN, Attention, open_gate


class _BatchNorm(nn.BatchNorm2d):
    """Falls back on its running statistics for a batch of one pooled image, which has no variance."""

    def forward(self, x: Tensor) -> Tensor:
        if self.training and x.numel() == self.num_features:
            statistics = self.running_mean, self.running_var
            return nn.functional.batch_norm(x, *statistics, self.weight, self.bias, eps=self.eps)
        return super().forward(x)


def _context(channels: int, hidden: int) -> nn.Sequential:
    last = _BatchNorm(channels)
    open_gate(last, OPEN / 2)  # two contexts are added
    return nn.Sequential(
        nn.Conv2d(channels, hidden, 1, bias=False),
        _BatchNorm(hidden),
        nn.ReLU(),
        nn.Conv2d(hidden, channels, 1, bias=False),
        last,
    )


@MODELS.register_module()
class MSCAMBlock(Attention):
    def __init__(self, in_channels: int, reduce_ratio: int = 4) -> None:
        super().__init__()
        hidden = max(in_channels // reduce_ratio, 1)
        self.local = _context(in_channels, hidden)
        self.pooled = _context(in_channels, hidden)

    def forward(self, x: Tensor) -> Tensor:
        return x * (self.local(x) + self.pooled(x.mean((2, 3), keepdim=True))).sigmoid()
