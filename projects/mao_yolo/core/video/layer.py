"""Lays a drawing over YUV planes, so that the rest of the picture never goes through BGR."""

from collections.abc import Sequence

import cv2
import numpy as np

from mao_yolo.core.boxes import Size

BT709, BT601 = 1, 6
"""FFmpeg's numbers for the two usual colour spaces."""
_CLEAR = 1
"""A layer's pixel is clear if it has this value in all channels. It is not 0, since text may be black."""
_STRIP_ROWS = 64


def _yuv_matrix(red: float, blue: float) -> np.ndarray:
    """Return the (3, 4) affine map from BGR to YUV of limited range, for those shares in the luma."""
    luma = np.array([blue, 1 - red - blue, red])
    rows = 219 * luma, 112 * ((1, 0, 0) - luma) / (1 - blue), 112 * ((0, 0, 1) - luma) / (1 - red)
    return np.column_stack([np.array(rows) / 255, (16, 128, 128)])


_MATRICES = {BT709: _yuv_matrix(0.2126, 0.0722), BT601: _yuv_matrix(0.299, 0.114)}


def clear_layer(size_wh: Size) -> np.ndarray:
    """Return a read-only (H, W, 3) BGR image that hides nothing. Draw on a copy of it."""
    return np.broadcast_to(np.uint8(_CLEAR), (*size_wh[::-1], 3))


def paint(planes: Sequence[np.ndarray], layer: np.ndarray, colour_space: int) -> None:
    """Put what was drawn on a layer into the planes of a 4:2:0 picture of the same size."""
    for top in range(0, len(layer), _STRIP_ROWS):
        strip = layer[top : top + _STRIP_ROWS]
        start, _, length, _ = cv2.boundingRect((strip != _CLEAR).reshape(len(strip), -1).view(np.uint8))
        if not length:
            continue
        left = start // 6 * 2  # a pixel has three bytes, and two pixels share a colour
        drawn = strip[:, left : (start + length + 2) // 3]
        mask = cv2.inRange(drawn, (_CLEAR,) * 3, (_CLEAR,) * 3) == 0  # type: ignore[call-overload]
        samples = cv2.transform(drawn, _MATRICES[colour_space])
        for channel, (plane, step) in enumerate(zip(planes, (1, 2, 2), strict=True)):
            own = mask[::step, ::step]
            target = plane[top // step :, left // step :][: own.shape[0], : own.shape[1]]
            np.copyto(target, samples[::step, ::step, channel], where=own)
