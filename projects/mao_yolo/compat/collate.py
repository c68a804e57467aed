"""MMYOLO's collate function for configs that inherit from `mmyolo::...`. Importing this module registers it.

mmengine marks every inherited part with a `_scope_`, and passes that to a collate function as an argument.
"""

from collections.abc import Sequence
from typing import Any

from mmengine.registry import FUNCTIONS
from mmyolo.datasets import utils


@FUNCTIONS.register_module(force=True)
def yolov5_collate(data_batch: Sequence[Any], _scope_: str | None = None, **options: Any) -> dict[str, Any]:
    return utils.yolov5_collate(data_batch, **options)
