"""Carries the rows of a head's last layers over by class name."""

import re
from collections.abc import Sequence

from torch import Tensor

# A predictor's name, and how many rows each anchor has before and after those of its classes.
_LAYOUTS = (
    (re.compile(r"bbox_head\.(head_module\.)?convs_pred\.\d+\.(weight|bias)"), 5, 0),  # YOLOv3, v4, v5
    (re.compile(r"bbox_head\.head_module\.cls_preds\.\d+(\.2)?\.(weight|bias)"), 0, 0),  # YOLOv6, v8
    (re.compile(r"bbox_head\.cls_convs\.\d+\.0\.(weight|bias)"), 0, 1),  # SSD, whose background comes last
)

_SYNONYMS = {
    "aeroplane": "airplane",
    "motorbike": "motorcycle",
    "pedestrian": "person",
    "sofa": "couch",
    "tvmonitor": "tv",
}


def _plain(name: str) -> str:
    name = re.sub(r"[\s_-]", "", name.casefold())
    return _SYNONYMS.get(name, name)


def match_classes(classes: Sequence[str], known: Sequence[str]) -> dict[int, int]:
    """For each class that `known` has too, its index there. Case, spaces and VOC's spellings don't matter."""
    index = {_plain(name): i for i, name in enumerate(known)}
    exact = {name: i for i, name in enumerate(known)}
    return {
        i: exact.get(name, index[_plain(name)]) for i, name in enumerate(classes) if _plain(name) in index
    }


def layout(key: str) -> tuple[int, int] | None:
    """The rows before and after each anchor's classes, or None if the tensor is no predictor's."""
    return next(((before, after) for name, before, after in _LAYOUTS if name.fullmatch(key)), None)


def copy_rows(key: str, target: Tensor, source: Tensor, classes: Sequence[str], known: Sequence[str]) -> int:
    """Copy the box, objectness and shared class rows; returns how many values were copied.

    Inputs that the source lacks, such as MAO's fused context, start at zero in those rows.
    """
    before, after = layout(key) or (0, 0)
    size, source_size = before + len(classes) + after, before + len(known) + after
    anchors = len(target) // size
    if len(source) != anchors * source_size:
        return 0
    pairs = {i: i for i in range(before)} | {size - 1 - i: source_size - 1 - i for i in range(after)}
    pairs |= {before + i: before + j for i, j in match_classes(classes, known).items()}
    rows = [anchor * size + i for anchor in range(anchors) for i in pairs]
    values = source[[anchor * source_size + j for anchor in range(anchors) for j in pairs.values()]].to(
        target
    )
    if target.ndim == 1:
        target[rows] = values
    else:
        values = values[:, : target.shape[1]]
        target[rows] = 0
        target[rows, : values.shape[1]] = values
    return values.numel()
