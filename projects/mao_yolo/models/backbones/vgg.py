"""SSD's backbone."""

from mmdet.models.backbones import SSDVGG
from mmyolo.models.utils import make_divisible
from mmyolo.registry import MODELS
from torch import nn

from mao_yolo.core.errors import UserError


@MODELS.register_module()
class VGG16(SSDVGG):
    """mmdet's `SSDVGG`, whose weight names it keeps, at any width."""

    def __init__(self, widen_factor: float = 1.0, deepen_factor: float = 1.0) -> None:
        if deepen_factor != 1:
            raise UserError(f"VGG16 has no blocks to repeat: deepen_factor must be 1, not {deepen_factor}.")
        super().__init__(depth=16)
        inputs = 3
        for i, old in enumerate(self.features):
            if isinstance(old, nn.Conv2d):
                outputs = make_divisible(old.out_channels, widen_factor)
                shape = {name: getattr(old, name) for name in ("kernel_size", "padding", "dilation")}
                self.features[i], inputs = nn.Conv2d(inputs, outputs, **shape), outputs
