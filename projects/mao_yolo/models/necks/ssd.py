"""SSD300's extra layers, for a canvas of any size."""

from collections.abc import Sequence

from mmdet.models.necks import SSDNeck
from mmyolo.models.utils import make_divisible
from mmyolo.registry import MODELS
from torch import Tensor
from torch.nn.functional import pad


@MODELS.register_module()
class SSDExtraLayers(SSDNeck):
    """mmdet's `SSDNeck`, whose weight names it keeps.

    The last two 3x3 convolutions have no padding, and take 5 cells to 3 and then to 1. A side with fewer
    than 3 cells is padded to 3 here, which never happens at 300x300.
    """

    def __init__(self, in_channels: Sequence[int], widen_factor: float = 1.0) -> None:
        extra = [make_divisible(width, widen_factor) for width in (512, 256, 256, 256)]
        super().__init__(list(in_channels), [*in_channels, *extra], (2, 2, 1, 1), (1, 1, 0, 0))

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        outs = [self.l2_norm(inputs[0]), *inputs[1:]]
        for reduce, conv in self.extra_layers:
            x = reduce(outs[-1])
            rows, columns = (max(3 - int(side), 0) for side in x.shape[2:])
            if conv.padding == 0 and (rows or columns):
                x = pad(x, (columns // 2, columns - columns // 2, rows // 2, rows - rows // 2))
            outs.append(conv(x))
        return tuple(outs)
