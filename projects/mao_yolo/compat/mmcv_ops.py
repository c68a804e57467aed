"""A stand-in for mmcv's compiled extension.

mmcv-lite ships the Python wrappers of its operations but not `mmcv._ext`, which each of them imports,
so mmdet's and mmyolo's models cannot even be imported. One-stage detectors call only NMS.
"""

import importlib.machinery
import importlib.util
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from torch import Tensor

from mao_yolo.core.errors import UserError

NAME = "mmcv._ext"


class MissingOperation(UserError, NotImplementedError):
    """A model has called an operation that only a compiled mmcv has."""


class StandIn(ModuleType):
    @staticmethod
    def nms(boxes: Tensor, scores: Tensor, iou_threshold: float, offset: int) -> Tensor:
        """Kept indices by falling score. In float32, since mmcv parts classes by large offsets."""
        from torchvision.ops import nms

        boxes = boxes.float()
        return nms(boxes + boxes.new_tensor([0, 0, offset, offset]), scores.float(), iou_threshold)

    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        if name.startswith("__"):
            raise AttributeError(name)

        def missing(*args: Any, **kwargs: Any) -> NoReturn:
            raise MissingOperation(f'The operation "{name}" needs a compiled mmcv in place of mmcv-lite.')

        return missing


def install() -> None:
    """Does nothing where a compiled mmcv is present."""
    if NAME in sys.modules or importlib.util.find_spec(NAME):
        return
    module = StandIn(NAME)
    # With a spec but no loader, mmengine rightly concludes that there are no compiled operations.
    module.__spec__ = importlib.machinery.ModuleSpec(NAME, loader=None)
    sys.modules[NAME] = module
