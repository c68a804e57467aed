"""Fits the filters by which a focus recognises its camera's view. See `core.mapping.view`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import GREY, Focus, view
from mao_yolo.core.threads import default_threads, ordered_map

_MOST_FRAMES, _SAMPLES = 256, 1536
_PENALTY = 0.003
_UNEVEN = 2.5
"""An axis is watched if its most magnified place gets this many times the pixels of its least magnified."""
_MOST_FALSE_ALARMS = 0.15
_FILLS = (
    *((mode, 0) for mode in (cv2.BORDER_REFLECT, cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT)),
    (cv2.BORDER_CONSTANT, GREY),
)
"""Nobody knows what a moved camera would show beyond the frame, so the filter must not count on any one."""


def with_view(focus: Focus, files: Sequence[Path]) -> Focus:
    """Return the focus with filters fitted to its camera's frames, of which up to 256 are read."""
    some = files[:: len(files) // _MOST_FRAMES + 1]
    thumbnails = [each for each in ordered_map(_thumbnail, some, default_threads()) if each is not None]
    across, down = (
        _fit(thumbnails, axis) if thumbnails and max(np.diff(knots)) > _UNEVEN * min(np.diff(knots)) else ()
        for axis, knots in enumerate((focus.across, focus.down))
    )
    return replace(focus, view_across=across, view_down=down)


def _thumbnail(file: Path) -> np.ndarray | None:
    try:
        return cv2.resize(read_image(file), view.THUMBNAIL_WH)
    except UserError:  # training names every damaged image
        return None


def _moved(thumbnail: np.ndarray, axis: int, shift: int, fill: int) -> np.ndarray:
    matrix, (mode, colour) = np.eye(2, 3), _FILLS[fill]
    matrix[axis, 2] = shift * len(thumbnail) / view.BINS
    return cv2.warpAffine(thumbnail, matrix, view.THUMBNAIL_WH, borderMode=mode, borderValue=(colour,) * 3)


def _fit(thumbnails: Sequence[np.ndarray], axis: int) -> tuple[float, ...]:
    """Return a filter, or none if the frames have too little in common along the axis."""
    rng = np.random.default_rng(0)
    shifts = rng.choice(view.SHIFTS[2:-2], _SAMPLES) * (rng.random(_SAMPLES) < 0.75)
    moved = (
        _moved(thumbnails[number % len(thumbnails)], axis, int(shift), int(rng.integers(len(_FILLS))))
        for number, shift in enumerate(shifts)
    )
    seen = view.at_each_shift(np.stack([view.profile(each, axis) for each in moved]))
    weights = _logistic_regression(seen, softmax(-0.5 * (view.SHIFTS - shifts[:, None]) ** 2, 1))

    own = view.at_each_shift(np.stack([view.profile(each, axis) for each in thumbnails])) @ weights
    own -= own.mean(1, keepdims=True)
    # A fixed camera's frames all match alike, so other light and weather need the room below the median.
    least = min(np.quantile(own.max(1), 0.005), np.median(own.max(1)) / 2)
    if np.mean(~view.is_unmoved(own - least)) > _MOST_FALSE_ALARMS:
        return ()
    return tuple(np.append(weights, least).round(4).tolist())


def _logistic_regression(inputs: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Return the weights (F,) under which the softmax of inputs (N, S, F) is nearest to chances (N, S)."""
    rows = inputs.reshape(-1, inputs.shape[-1])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((rows @ weights.astype(rows.dtype)).reshape(chances.shape), 1)
        slope = (np.exp(logs) - chances).astype(rows.dtype).ravel() @ rows / len(chances)
        entropy = -(chances * logs).sum() / len(chances)
        return entropy + _PENALTY * weights @ weights, slope + 2 * _PENALTY * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x
