"""Tells from a frame's pixels how far its picture has moved against the frames that a focus was fitted to.

Along one axis, a camera's frames have a typical profile of texture and colour: sky, then the busy band at the
horizon, then road. A linear filter slides along a frame's profile, and its answer at each place is the
logit of that shift.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mao_yolo.core.boxes import Size

BINS = 32
"""A profile has this many places along its axis. Shifts are counted in them."""
SHIFTS = np.arange(-12, 13)
TOLERANCE = 3
"""The largest shift that counts as the camera's ordinary pitch and sway."""
THUMBNAIL_WH: Size = (3 * BINS, 3 * BINS)
PROFILE_SIZE = 5 * BINS
FILTER_SIZE = PROFILE_SIZE + 1
"""A filter has a weight for each of a profile's numbers, and then the least peak of the camera's frames."""
_LEAST_CHANCE = 0.4
_UNMOVED = np.where(SHIFTS == 0, 10, -10).astype(np.float32)

_LOG = np.log1p(np.arange(256, dtype=np.float32))
_POOL = np.repeat(np.eye(BINS, dtype=np.float32), 3, 0) - 1 / BINS
"""Sums a thumbnail's rows in threes, and takes the mean off."""
_CHANNELS = np.array([[1, 1, 1], [1, 0, -1], [-1, 2, -1]], np.float32)
"""From BGR to brightness and two opponent colours."""


def profile(thumbnail: np.ndarray, axis: int) -> np.ndarray:
    """Return (5, BINS) standardised measures of texture and colour, across (axis 0) or down (axis 1)."""
    picture = thumbnail if axis else cv2.transpose(thumbnail)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    rows = np.empty((5, len(grey)), np.float32)
    rows[0] = cv2.LUT(cv2.absdiff(grey[:, 1:], grey[:, :-1]), _LOG).sum(1)
    rows[1, 1:] = cv2.LUT(cv2.absdiff(grey[1:], grey[:-1]), _LOG).sum(1)
    rows[1, 0] = rows[1, 1]
    rows[2:] = _CHANNELS @ cv2.reduce(picture, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32F)[:, 0].T
    pooled = rows @ _POOL
    return pooled / (np.sqrt(np.square(pooled).mean(1, keepdims=True)) + 15)  # flat ones stay near 0


def at_each_shift(profiles: np.ndarray) -> np.ndarray:
    """Turn profiles (..., 5, BINS) into what a filter sees at each of `SHIFTS`, (..., 25, PROFILE_SIZE)."""
    reach = SHIFTS[-1]
    padded = np.zeros((*profiles.shape[:-1], BINS + 2 * reach), np.float32)
    padded[..., reach:-reach] = profiles
    windows = sliding_window_view(padded, BINS, -1).swapaxes(-2, -3)
    return windows.reshape(*windows.shape[:-2], PROFILE_SIZE)


def responses(pixels: np.ndarray, filters: Sequence[np.ndarray | None]) -> np.ndarray:
    """Return (2, 25): the logit of each of `SHIFTS`, across and down.

    A peak of 0 or more is as clear as the camera's own frames give. An axis without a filter has not moved.
    """
    thumbnail, found = cv2.resize(pixels, THUMBNAIL_WH), np.stack([_UNMOVED, _UNMOVED])
    for axis, weights in enumerate(filters):
        if weights is not None:
            logits = at_each_shift(profile(thumbnail, axis)) @ weights[:-1]
            found[axis] = logits - (logits.mean() + weights[-1])
    return found


def shift_of(logits: np.ndarray) -> np.ndarray:
    """Return the likeliest shift for each row of `responses`."""
    return SHIFTS[logits.argmax(-1)]


def is_unmoved(logits: np.ndarray) -> np.ndarray:
    """Say for each row of `responses` whether its peak is clear, and likely enough within `TOLERANCE`."""
    peaks = logits.max(-1)
    odds = np.exp(logits - peaks[..., None])
    return (peaks >= 0) & (odds @ (np.abs(SHIFTS) <= TOLERANCE) >= _LEAST_CHANCE * odds.sum(-1))
