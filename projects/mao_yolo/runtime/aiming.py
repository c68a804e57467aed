"""Keeps a focus on its objects while one video or camera runs."""

from collections import deque

import numpy as np

from mao_yolo.core.boxes import Size, per_corner
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import Focus, Placement, view

SCORE = 0.25
"""The detections from this score up say where the objects are, whatever score the user asks for."""
_NEW_FRAME_SHARE = 0.15
_FRAMES_TO_AIM, _FRAMES_KEPT, _LEAST_BOXES = 24, 96, 12
_PROBE_EVERY, _PROBES_TO_AIM = 16, 4
_LEAST_ZOOM = 0.75
"""The share of the usual magnification that an aim must give the objects."""


class Aiming:
    """Chooses the placement of each frame of one camera, which must come in order.

    While the camera shows the fitted view, its frames are warped as in training. Once it has moved, they run
    on the even canvas, until the detections there say where to aim the warp. Every 16th frame then stays
    even, so that objects which the new aim would miss can correct it.
    """

    def __init__(self, focus: Focus) -> None:
        self._focus = focus
        self._matches: np.ndarray | None = None
        """A running mean of `view.responses`, so that one odd frame changes nothing."""
        self._start_over(None)

    def _start_over(self, shift: np.ndarray | None) -> None:
        self._shift, self._frames, self._observed = shift, 0, 0
        """Where the pixels say that the picture lies, since it last moved; None is where it was fitted."""
        self._aimed: Focus | None = None
        self._boxes: deque[np.ndarray] = deque(maxlen=_FRAMES_KEPT)

    def place(self, pixels: np.ndarray, image_wh: Size) -> Placement:
        """Return the next frame's placement. The detections on an even one belong in `observe`."""
        if not self._focus.applies_to(image_wh):
            return self._focus.place(image_wh)
        new = self._focus.matches(pixels)
        old = new if self._matches is None else self._matches
        self._matches = old + _NEW_FRAME_SHARE * (new - old)
        if view.is_unmoved(self._matches).all():
            if self._shift is not None:
                self._start_over(None)
            return self._focus.place(image_wh)
        shift = view.shift_of(self._matches)
        if self._shift is None or np.abs(shift - self._shift).max() > view.TOLERANCE:
            self._start_over(shift)
        self._frames += 1
        if self._aimed and self._frames % _PROBE_EVERY:
            return self._aimed.place(image_wh)
        return self._focus.even(image_wh)

    def observe(self, found: Detections, image_wh: Size) -> None:
        """Take note of a frame's detections on the even canvas."""
        if self._shift is None or not self._focus.applies_to(image_wh):
            return
        self._boxes.append(found.boxes[found.scores >= SCORE] / per_corner(image_wh))
        self._observed += 1
        if not self._observed % (_PROBES_TO_AIM if self._aimed else _FRAMES_TO_AIM):
            self._aimed = best_aim(self._focus, np.concatenate(self._boxes))


def best_aim(focus: Focus, boxes: np.ndarray) -> Focus | None:
    """Return the aim that most magnifies the boxes, given as shares, or None if none is good enough."""
    if len(boxes) < _LEAST_BOXES:
        return None
    shifts = view.SHIFTS / view.BINS
    zooms = np.array([focus.aimed((shift, shift)).zoom_of(boxes) for shift in shifts.tolist()])
    if (zooms.max(0) < _LEAST_ZOOM * focus.typical_zoom).any():
        return None
    # Only an axis that is watched can have been seen to move.
    across, down = shifts[zooms.argmax(0)] * (bool(focus.view_across), bool(focus.view_down))
    return focus.aimed((across, down))
