"""Fitting a `Focus` to training labels, where one would help."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.boxes import Size, area, per_corner
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import CanvasMapping, Focus, Letterbox, same_shape
from mao_yolo.core.mapping.focus import need_for_pixels
from mao_yolo.data.canvas import canvas_for_objects, is_low

ONE_CAMERA = 0.95
"""The share of the images that must have one shape."""
LEAST_GAIN = 1.15
"""How much larger a focus must make the sides of objects that it was not fitted to."""
_LIMITS = {"strength": (0, 2), "floor": (0.05, 1), "blur": (0.01, 1), "boost": (0, 1), "detail": (0.25, 4)}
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
    detail: float | None = None
    """A canvas that follows the data gets the width that the objects need, times this."""

    def __post_init__(self) -> None:
        for name, (low, high) in _LIMITS.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise UserError(f"focus.{name} must lie between {low} and {high}, not {value}.")

    def __call__(
        self, annotations: Sequence[Annotation], canvas_wh: Size, step: int | None = None
    ) -> tuple[CanvasMapping, str]:
        """The mapping to train with, which is a letterbox unless a focus helps, and a note that says so.

        With a `step`, only the shape of `canvas_wh` counts if there is a `detail`, and a focus's canvas is
        lowered to the multiple of the step that `stretch` asks for.
        """
        sized = [(each, each.size_wh) for each in annotations if each.size_wh]
        aspects = np.array([width / height for _, (width, height) in sized])
        aspect = float(np.median(aspects)) if sized else 1.0
        alike = same_shape(aspects, aspect)
        mapping: CanvasMapping = Letterbox(canvas_wh)
        if not sized or alike.mean() < ONE_CAMERA:
            verdict = "No focus: the images differ in shape, so they are not one camera's."
        else:
            own = (each for each, is_own in zip(sized, alike, strict=True) if is_own)
            boxes = np.concatenate([each.boxes[each.wanted] / per_corner(wh) for each, wh in own])
            boxes, verdict = boxes[area(boxes) > 0], "No focus: small objects lie all over these images."
            if self._gain(boxes, aspect) >= LEAST_GAIN:
                mapping = self._fit(boxes, canvas_wh, aspect)
        if step:
            canvas_wh = self._canvas(mapping, [each for each, _ in sized], step)
        if not isinstance(mapping, Focus):
            return Letterbox(canvas_wh), verdict
        focus = self._fit(boxes, canvas_wh, aspect, self.boost if is_low(canvas_wh) else 0)
        verdict = "Focus: small objects get {:.2f} times the pixels across and {:.2f} times down."
        return focus, verdict.format(*focus.zoom_of(boxes))

    def _gain(self, boxes: np.ndarray, aspect: float) -> float:
        """Fit to one half and judge on the other, so that chance is not taken for a pattern."""
        if len(boxes) < 2:
            return 1
        halves = np.array_split(boxes, 2)
        trials = [self._fit(a, (1, 1), aspect).zoom_of(b) for a, b in (halves, halves[::-1])]
        return float(np.prod(trials) ** (1 / 4))

    def _canvas(self, mapping: CanvasMapping, annotations: Sequence[Annotation], step: int) -> Size:
        width, height = mapping.canvas_wh
        lowered = min(self.stretch / mapping.stretch, 1) if isinstance(mapping, Focus) and self.stretch else 1
        if self.detail:
            return canvas_for_objects(mapping, annotations, height * lowered / width, self.detail, step)
        return (width, max(round(height * lowered / step), 2) * step) if lowered < 1 else (width, height)

    def _fit(self, boxes: np.ndarray, canvas_wh: Size, aspect: float, boost: float = 0) -> Focus:
        weights = need_for_pixels(boxes)
        knots = [self._knots(boxes[:, axis::2], weights, self.strength + boost) for axis in (0, 1)]
        focus = Focus(canvas_wh, aspect=round(aspect, 4), across=knots[0], down=knots[1])
        across, down = focus.zoom_of(boxes)
        return replace(focus, stretch=round(float(down / across * aspect * canvas_wh[1] / canvas_wh[0]), 3))

    def _knots(self, spans: np.ndarray, weights: np.ndarray, power: float) -> tuple[float, ...]:
        """Each box spreads its weight evenly over its span (N, 2) of the axis."""
        starts, lengths = spans[:, 0], np.diff(spans)[:, 0]
        density = np.diff([weights @ ((edge - starts) / lengths).clip(0, 1) for edge in _EDGES]).clip(0)
        nearness = np.exp(-0.5 * ((_EDGES[1:, None] - _EDGES[1:]) / self.blur) ** 2)
        weight = (nearness @ density / nearness.sum(1)) ** power
        sums = np.cumsum([0, *(self.floor + (1 - self.floor) * weight / weight.mean())])
        return tuple((sums / sums[-1]).round(6).tolist())


RECIPE = FocusFit(detail=1, strength=0.5, floor=0.35, blur=0.07, boost=0.15, stretch=0.75)
"""The `focus` of the shipped focus configs, for `check`, which cannot read a config without torch."""
