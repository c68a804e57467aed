"""The network's canvas for a data set, and the sizes that its boxes have there."""

from collections.abc import Sequence

import numpy as np

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.boxes import Size, box_wh
from mao_yolo.core.mapping import CanvasMapping

_LEAST_SIDE = 4 * 32
_SMALL_SHARE, _SMALL_SIDE, _SMALL_AREA = 0.2, 10, 14**2
"""All but this share of the objects should have that many pixels of the canvas each way, and in all."""
_AREAS = (480 * 128, 640 * 640)
"""The least and the most pixels that the labels can ask for."""


def is_low(canvas_wh: Size) -> bool:
    """Whether the map at stride 32 would have fewer than four rows, or columns."""
    return min(canvas_wh) < _LEAST_SIDE


def canvas_for(sizes_wh: Sequence[Size] | np.ndarray, long_side: int, stride: int = 32) -> Size:
    """The smallest canvas that holds nine images in ten at `long_side`, to the nearest stride.

    KITTI at 640 gives 640x192, and a mix of landscape and portrait images a square.
    """
    sizes = np.asarray(sizes_wh, float).reshape(-1, 2)
    shares = sizes / sizes.max(axis=1, keepdims=True) if len(sizes) else np.ones((1, 2))
    shape = np.quantile(shares, 0.9, axis=0, method="higher")
    width, height = np.maximum(np.round(shape * long_side / stride), 1) * stride
    return int(width), int(height)


def canvas_for_objects(
    mapping: CanvasMapping, annotations: Sequence[Annotation], shape: float, detail: float, step: int
) -> Size:
    """Return the smallest canvas on which small objects can be found, with its width times `detail`.

    Every class counts alike, as it does in the mAP. At a detail of 1, the canvas is neither low nor wider
    than the images. `shape` is its height over its width.
    """
    placed = [(mapping.place(each.size_wh), each) for each in annotations if each.size_wh]
    sizes = np.concatenate([box_wh(at.to_canvas(each.boxes[each.wanted])) for at, each in placed])
    labels = np.concatenate([each.labels[each.wanted] for _, each in placed])
    shares, weights = sizes / mapping.canvas_wh, 1 / np.bincount(labels)[labels]

    def canvas(width: float, least: float = _LEAST_SIDE) -> Size:
        across, down = (round(max(side, least) / step) * step for side in (width, width * shape))
        return across, down

    def is_enough(size_wh: Size) -> bool:
        on_canvas = shares * size_wh
        small = (on_canvas.min(1) < _SMALL_SIDE) | (on_canvas.prod(1) < _SMALL_AREA)
        return size_wh[0] * size_wh[1] >= _AREAS[0] and weights @ small <= _SMALL_SHARE * weights.sum()

    widest = min(np.median([at.image_wh[0] for at, _ in placed]), np.sqrt(_AREAS[1] / shape))
    width = next((each for each in range(_LEAST_SIDE, int(widest), 32) if is_enough(canvas(each))), widest)
    return canvas(width * detail, _LEAST_SIDE * np.sqrt(detail))


def canvas_box_sizes(split: Split, mapping: CanvasMapping) -> np.ndarray:
    """(N, 2) widths and heights on the canvas of the boxes to train on, in images of known size."""
    sizes = [
        box_wh(mapping.place(annotation.size_wh).to_canvas(annotation.boxes[annotation.wanted]))
        for annotation in split.annotations
        if annotation.size_wh
    ]
    return np.concatenate([np.zeros((0, 2)), *sizes])
