"""The network's canvas for a data set, and the sizes that its boxes have there."""

from collections.abc import Sequence

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import Size, box_wh
from mao_yolo.core.mapping import CanvasMapping


def is_low(canvas_wh: Size) -> bool:
    """Whether the map at stride 32 would have fewer than four rows, or columns."""
    return min(canvas_wh) < 4 * 32


def canvas_for(sizes_wh: Sequence[Size] | np.ndarray, long_side: int, stride: int = 32) -> Size:
    """The smallest canvas that holds nine images in ten at `long_side`, to the nearest stride.

    KITTI at 640 gives 640x192, and a mix of landscape and portrait images a square.
    """
    sizes = np.asarray(sizes_wh, float).reshape(-1, 2)
    shares = sizes / sizes.max(axis=1, keepdims=True) if len(sizes) else np.ones((1, 2))
    shape = np.quantile(shares, 0.9, axis=0, method="higher")
    width, height = np.maximum(np.round(shape * long_side / stride), 1) * stride
    return int(width), int(height)


def canvas_box_sizes(split: Split, mapping: CanvasMapping) -> np.ndarray:
    """(N, 2) widths and heights on the canvas of the boxes to train on, in images of known size."""
    sizes = [
        box_wh(mapping.place(annotation.size_wh).to_canvas(annotation.boxes[annotation.wanted]))
        for annotation in split.annotations
        if annotation.size_wh
    ]
    return np.concatenate([np.zeros((0, 2)), *sizes])
