"""Bringing images of 12, 16 or 32 bits to the 8 bits that detectors take."""

import numpy as np

_LEAST_SPAN = 0.25
"""An image that uses this much of a usual range keeps its brightness. Any other is stretched."""
_SAMPLED_VALUES = 2**16


def to_8_bits(pixels: np.ndarray) -> np.ndarray:
    """Return an image as uint8, so that what it shows stays visible. The result depends on this image alone.

    An ordinary photo is scaled from the whole range of its type: 0 to 65,535, or for floats 0 to 1 or to 255.
    Measurements that fill little of that, such as a thermal camera's, are stretched from their lowest value
    to their highest, without regard to a few dead or hot pixels. A float that is no number counts as low.
    """
    if pixels.dtype == np.uint8:
        return pixels
    is_16_bit = pixels.dtype.kind == "u" and pixels.dtype.itemsize == 2
    sample = pixels.ravel()[:: pixels.size // _SAMPLED_VALUES | 1]
    if not len(sample := sample[np.isfinite(sample)]):
        return np.zeros(pixels.shape, np.uint8)
    low, high = np.percentile(sample, (0.1, 99.9)).tolist()
    span = high - low
    if is_16_bit and (span >= _LEAST_SPAN * 2**16 or not (pixels % 257).any()):  # 257 turns 8 bits into 16
        return (pixels >> 8).astype(np.uint8)
    values = np.nan_to_num(pixels.astype(np.float64), nan=low, posinf=high, neginf=low)
    usual = (top for top in (1, 255) if 0 <= low <= high <= top and span >= _LEAST_SPAN * top)
    if pixels.dtype.kind == "f" and (top := next(usual, None)):
        low, high = 0, top
    else:
        margin = span or np.inf  # a small object on an even ground lies beyond both percentiles
        low, high = max(values.min(), low - margin), min(values.max(), high + margin)
    return np.rint((values - low) * (255 / ((high - low) or 1))).clip(0, 255).astype(np.uint8)
