"""Which types a stored model description may name.

A registry imports any dotted name that it is given, and some of mmdet's own classes run a config file or
start a download when they are built. So stored settings may name only the library parts listed here,
and classes that this project or the user's own, already imported code has registered.
"""

from collections.abc import Iterator
from typing import Any

from mmyolo.registry import MODELS, TASK_UTILS

import mao_yolo.models  # noqa: F401

_LIBRARIES = {"mmcv", "mmdet", "mmengine", "mmyolo", "torch"}
_LIBRARY_PARTS = {
    *("BN", "SyncBN", "GN", "SiLU", "ReLU", "LeakyReLU", "Hardswish", "CBAM"),
    *("YOLOv5CSPDarknet", "YOLOv5PAFPN", "YOLOv6RepPAFPN", "YOLOv8CSPDarknet", "YOLOv8PAFPN"),
    *("BatchATSSAssigner", "BatchTaskAlignedAssigner", "mmdet.GridAssigner", "mmdet.MaxIoUAssigner"),
    *("mmdet.CrossEntropyLoss", "mmdet.MSELoss"),
    *("SGD", "Adam", "AdamW", "Adamax", "NAdam", "RAdam", "RMSprop"),  # among the flags that a run remembers
}


def _is_trusted(name: Any) -> bool:
    if not isinstance(name, str):
        return False
    registries = (MODELS, MODELS.root, TASK_UTILS)
    registered = next((each.module_dict[name] for each in registries if name in each.module_dict), None)
    own = registered is not None and registered.__module__.partition(".")[0] not in _LIBRARIES
    return own or name in _LIBRARY_PARTS


def untrusted_types(settings: Any) -> Iterator[Any]:
    """The types, and registry scopes, in nested settings that must not be built. Keys may be dotted."""
    if isinstance(settings, dict):
        for key, value in settings.items():
            field = str(key).rpartition(".")[2]
            names_a_part = field in ("type", "constructor") or field.endswith("_type")
            if field in ("_scope_", "default_scope") or (names_a_part and not _is_trusted(value)):
                yield value
            yield from untrusted_types(value)
    elif isinstance(settings, list | tuple):
        for item in settings:
            yield from untrusted_types(item)
