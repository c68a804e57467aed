"""Box arithmetic. Everywhere in this package a box is float xyxy, 0-based and continuous (no +1)."""

import numpy as np

Size = tuple[int, int]
"""Width and height, in that order."""


def per_corner(pair: tuple[int, int]) -> tuple[int, int, int, int]:
    """Repeat a size or a point for both corners of a box, to scale or shift xyxy boxes by it."""
    return (*pair, *pair)


def box_wh(xyxy: np.ndarray) -> np.ndarray:
    """Return the widths and heights, (..., 2), of boxes (..., 4)."""
    return xyxy[..., 2:] - xyxy[..., :2]


def centres(xyxy: np.ndarray) -> np.ndarray:
    """Return the centres, (..., 2), of boxes (..., 4)."""
    return (xyxy[..., :2] + xyxy[..., 2:]) / 2


def corner_and_size(xyxy: np.ndarray) -> np.ndarray:
    """Return boxes (N, 4) as COCO writes them: left, top, width, height."""
    return np.hstack([xyxy[:, :2], box_wh(xyxy)])


def centre_and_size(xyxy: np.ndarray, size_wh: Size) -> np.ndarray:
    """Return boxes (N, 4) as YOLO writes them: centre, width and height, in shares of the image's sides."""
    return np.hstack([centres(xyxy), box_wh(xyxy)]) / per_corner(size_wh)


def area(xyxy: np.ndarray) -> np.ndarray:
    """Return the areas, (...), of boxes (..., 4)."""
    return (xyxy[..., 2] - xyxy[..., 0]) * (xyxy[..., 3] - xyxy[..., 1])


def intersection(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the areas that boxes (..., 4) share. Leading axes broadcast: `a[:, None]` gives every pair."""
    width = np.minimum(a[..., 2], b[..., 2]) - np.maximum(a[..., 0], b[..., 0])
    height = np.minimum(a[..., 3], b[..., 3]) - np.maximum(a[..., 1], b[..., 1])
    return np.maximum(width, 0) * np.maximum(height, 0)


def iou(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the IoU, broadcast as in `intersection`. It is 0 for two boxes without area."""
    shared = intersection(a, b)
    return shared / np.maximum(area(a) + area(b) - shared, 1e-12)


def clip(xyxy: np.ndarray, size_wh: Size) -> np.ndarray:
    """Clip boxes to an image of that size."""
    return np.clip(xyxy, 0, np.array(per_corner(size_wh), xyxy.dtype))
