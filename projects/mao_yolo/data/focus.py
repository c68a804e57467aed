"""Fitting a `Focus` to training labels, where one would help."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.boxes import Size, area, box_wh
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import CanvasMapping, Focus, Letterbox, same_shape
from mao_yolo.data.canvas import is_low

ONE_CAMERA = 0.95
"""The share of the images that must have one shape."""
LEAST_GAIN = 1.15
"""How much larger a focus must make the sides of objects that it was not fitted to."""
_STRIPS = 64
_EDGES = np.linspace(0, 1, _STRIPS + 1)


@dataclass(frozen=True)
class FocusFit:
    """The settings of a config's `focus`. Calling it fits the mapping to labels."""

    strength: float = 0.5
    """Magnification follows this power of the objects' density; 0 is an even scaling."""
    floor: float = 0.2
    """No strip of the image gets less than this share of the pixels that an even scaling gives it."""
    blur: float = 0.05
    """The standard deviation of the density's smoothing, as a share of the image's side."""
    stretch: float | None = None
    """A canvas that follows the data is lowered until small objects' aspect ratio changes by this factor.

    The factor is their magnification down over their magnification across.
    """
    boost: float = 0
    """Added to the strength on a low canvas, which has fewer rows to spare. `stretch` ignores it."""

    def __post_init__(self) -> None:
        for name, low, high in (("strength", 0, 2), ("floor", 0.05, 1), ("blur", 0.01, 1), ("boost", 0, 1)):
            if not low <= getattr(self, name) <= high:
                raise UserError(f"focus.{name} must lie between {low} and {high}, not {getattr(self, name)}.")

    def __call__(
        self, annotations: Sequence[Annotation], canvas_wh: Size, step: int | None = None
    ) -> tuple[CanvasMapping, str]:
        """The mapping to train with, which is a letterbox unless a focus helps, and a note that says so.

        With a `step`, a focus's canvas is lowered to the multiple of it that `stretch` asks for.
        """
        sized = [(each, each.size_wh) for each in annotations if each.size_wh]
        aspects = np.array([width / height for _, (width, height) in sized])
        aspect = float(np.median(aspects)) if sized else 1.0
        alike = same_shape(aspects, aspect)
        if not sized or alike.mean() < ONE_CAMERA:
            return Letterbox(canvas_wh), "No focus: the images differ in shape, so they are not one camera's."
        boxes = np.concatenate(
            [
                each.boxes[each.wanted] / (*wh, *wh)
                for (each, wh), own in zip(sized, alike, strict=True)
                if own
            ]
        )
        boxes = boxes[area(boxes) > 0]
        # Fitted to one half and judged on the other, so that chance is not taken for a pattern.
        halves = np.array_split(boxes, 2)
        gain = 1.0
        if len(boxes) > 1:
            trials = [_zoom(self._fit(a, canvas_wh, aspect), b) for a, b in (halves, halves[::-1])]
            gain = float(np.prod(trials) ** (1 / 4))
        if gain < LEAST_GAIN:
            return Letterbox(canvas_wh), "No focus: small objects lie all over these images."
        focus = None
        if step and self.stretch:
            focus = self._fit(boxes, canvas_wh, aspect)
            if focus.stretch > self.stretch:
                width, height = canvas_wh
                canvas_wh = width, max(round(height * self.stretch / focus.stretch / step), 2) * step
        boost = self.boost if is_low(canvas_wh) else 0
        if focus is None or boost or focus.canvas_wh != canvas_wh:
            focus = self._fit(boxes, canvas_wh, aspect, boost)
        across, down = _zoom(focus, boxes)
        verdict = f"Focus: small objects get {across:.2f} times the pixels across and {down:.2f} times down."
        return focus, verdict

    def _fit(self, boxes: np.ndarray, canvas_wh: Size, aspect: float, boost: float = 0) -> Focus:
        knots = [self._knots(boxes[:, axis::2], _weights(boxes), self.strength + boost) for axis in (0, 1)]
        focus = Focus(canvas_wh, aspect=round(aspect, 4), across=knots[0], down=knots[1])
        across, down = _zoom(focus, boxes)
        return replace(focus, stretch=round(float(down / across * aspect * canvas_wh[1] / canvas_wh[0]), 3))

    def _knots(self, spans: np.ndarray, weights: np.ndarray, power: float) -> tuple[float, ...]:
        """Each box spreads its weight evenly over its span (N, 2) of the axis."""
        starts, lengths = spans[:, 0], np.diff(spans)[:, 0]
        density = np.diff([weights @ ((edge - starts) / lengths).clip(0, 1) for edge in _EDGES]).clip(0)
        nearness = np.exp(-0.5 * ((_EDGES[1:, None] - _EDGES[1:]) / self.blur) ** 2)
        weight = (nearness @ density / nearness.sum(1)) ** power
        sums = np.cumsum([0, *(self.floor + (1 - self.floor) * weight / weight.mean())])
        return tuple((sums / sums[-1]).round(6).tolist())


def _weights(boxes: np.ndarray) -> np.ndarray:
    """Small objects need pixels most. The cap keeps a stray click from outweighing the real labels."""
    weights = 1 / np.sqrt(area(boxes))
    return np.minimum(weights, 4 * np.median(weights))


def _zoom(focus: Focus, boxes: np.ndarray) -> np.ndarray:
    """The typical magnification of boxes, given as shares, across and down, against an even scaling."""
    size = (round(focus.aspect * 10_000), 10_000)
    warped = focus.place(size).shares(boxes * (*size, *size))
    return np.exp(np.average(np.log(box_wh(warped) / box_wh(boxes)), 0, _weights(boxes)))
