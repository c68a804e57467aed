"""Focus: a fixed resampling that spends the canvas where one camera's small objects are.

After FOVEA (Thavamani, Li, Cebron and Ramanan, ICCV 2021), with a data set's prior as the saliency.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from mao_yolo.core.boxes import Size, area, box_wh
from mao_yolo.core.mapping import view
from mao_yolo.core.mapping.base import STRIDE, CanvasMapping
from mao_yolo.core.mapping.letterbox import FollowingLetterbox, Letterbox
from mao_yolo.core.mapping.placement import Placement
from mao_yolo.core.resampling import Knots, resample

FOCUSED, AIMED, EVEN = "focus", "re-aimed", "even"
"""The ways that a focus model's frame may go, as `Detections.view` reports them."""
SAME_SHAPE = 1.1
"""An image counts as the camera's while their ratios of width to height are within this factor."""


def same_shape(aspect: Any, other: float) -> Any:
    """Say whether an aspect ratio, or each in an array of them, is within `SAME_SHAPE` of the other."""
    return (aspect < other * SAME_SHAPE) & (other < aspect * SAME_SHAPE)


def need_for_pixels(boxes: np.ndarray) -> np.ndarray:
    """Weigh boxes so that small ones count most. The cap keeps a stray click from outweighing the others."""
    weights = 1 / np.sqrt(area(boxes))
    return np.minimum(weights, 4 * np.median(weights))


@dataclass(frozen=True, kw_only=True)
class Focus(CanvasMapping):
    """Warps each axis of the camera's images on its own, so boxes stay boxes, and fills the canvas.

    Nothing is known about where objects lie in an image of another shape or another view. Such an image is
    scaled evenly, onto a canvas that keeps small objects as large as they were in training.
    """

    aspect: float
    """The camera's width over its height."""
    across: Knots
    """Where evenly spaced places from the image's left edge to its right lie, as shares of the canvas."""
    down: Knots
    """The same from top to bottom. Both rise from 0 to 1, and are linear between their values."""
    view_across: tuple[float, ...] = field(default=(), repr=False)
    """The filter that finds how far the picture has moved sideways. Without one, that is not watched."""
    view_down: tuple[float, ...] = field(default=(), repr=False)
    fixed: bool = False
    """Whether the network takes no other canvas, so that the even scaling must make do with this one."""
    way: str = FOCUSED

    def __post_init__(self) -> None:
        for knots in (self.across, self.down):
            if len(knots) < 2 or knots[0] != 0 or knots[-1] != 1 or not (np.diff(knots) > 0).all():
                raise ValueError("a focus must rise from 0 to 1 along each axis")
        if {len(self.view_across), len(self.view_down)} - {0, view.FILTER_SIZE}:
            raise ValueError(f"a focus's view filter must have {view.FILTER_SIZE} weights")

    def place(self, image_wh: Size) -> Placement:
        if not self.applies_to(image_wh):
            return self.even(image_wh)
        canvas_wh = self.canvas_wh
        return WarpedPlacement(image_wh, canvas_wh, canvas_wh, self.across, self.down, view=self.way)

    def place_pixels(self, pixels: np.ndarray, image_wh: Size) -> Placement:
        is_own = self.applies_to(image_wh) and view.is_unmoved(self.matches(pixels)).all()
        return self.place(image_wh) if is_own else self.even(image_wh)

    def even(self, image_wh: Size) -> Placement:
        """Return the placement of an image in which objects may lie anywhere."""
        return replace(self._letterbox.place(image_wh), view=EVEN)

    def matches(self, pixels: np.ndarray) -> np.ndarray:
        """Return the frame's `view.responses`."""
        return view.responses(pixels, self._filters)

    def to_dict(self) -> dict[str, Any]:
        tables = {name: list(getattr(self, name)) for name in ("across", "down", "view_across", "view_down")}
        numbers = {"stretch": self.stretch, "aspect": self.aspect, "fixed": self.fixed}
        return {"kind": "focus", "canvas_wh": list(self.canvas_wh), **numbers, **tables}

    def resized(self, canvas_wh: Size) -> Self:
        """A size that the user asks for is fixed."""
        across, down = np.divide(canvas_wh, self.canvas_wh).tolist()
        return replace(self, canvas_wh=canvas_wh, stretch=self.stretch * down / across, fixed=True)

    @property
    def any_canvas(self) -> bool:
        return not (self.fixed or self.canvas_wh[0] % STRIDE or self.canvas_wh[1] % STRIDE)

    def canvas_for(self, image_wh: Size) -> Size:
        return self.place(image_wh).canvas_wh

    def applies_to(self, image_wh: Size) -> bool:
        """Say whether the image has the shape of the camera's."""
        return bool(same_shape(image_wh[0] / image_wh[1], self.aspect))

    def for_tiles(self) -> Letterbox:
        return Letterbox(self.canvas_wh, self.stretch)

    @property
    def typical_aspect(self) -> float:
        return self.aspect

    @property
    def typical_zoom(self) -> np.ndarray:
        """About what `zoom_of` gave the training boxes, which are as dense as the slope's square."""
        slopes = (np.diff(knots) * (len(knots) - 1) for knots in (self.across, self.down))
        return np.array([np.average(each, weights=each**2) for each in slopes])

    def zoom_of(self, boxes: np.ndarray) -> np.ndarray:
        """Return the typical magnification across and down, against an even scaling, of boxes as shares."""
        warped = warp_boxes(boxes, self.across, self.down)
        return np.exp(np.average(np.log(box_wh(warped) / box_wh(boxes)), 0, need_for_pixels(boxes)))

    def aimed(self, shift_xy: tuple[float, float]) -> Self:
        """Return the warp for a picture that has moved right and down by those shares of its sides."""
        across, down = map(_shifted, (self.across, self.down), shift_xy)
        return replace(self, across=across, down=down, way=AIMED)

    def unwarped(self) -> Letterbox:
        """Return a letterbox for the camera's whole image, on which small objects are as wide as usual."""
        return Letterbox(self._even_canvas(self.canvas_wh[0] * self.typical_zoom[0]))

    def _even_canvas(self, width: float) -> Size:
        across, down = (max(round(side / STRIDE), 1) * STRIDE for side in (width, width / self.aspect))
        return across, down

    @cached_property
    def _letterbox(self) -> Letterbox:
        """On the even canvas, small objects have at least their usual width and their usual area."""
        if not self.any_canvas:
            return self.for_tiles()
        for_width, for_height = self.typical_zoom * self.canvas_wh * (1, self.aspect)
        width = max(for_width, np.sqrt(for_width * for_height))
        return FollowingLetterbox.of(self._even_canvas(width), self.aspect)

    @cached_property
    def _filters(self) -> list[np.ndarray | None]:
        return [np.array(each, np.float32) if each else None for each in (self.view_across, self.view_down)]


@dataclass(frozen=True)
class WarpedPlacement(Placement):
    """An image that a `Focus` has warped to fill the canvas."""

    across: Knots
    down: Knots

    @property
    def finest_wh(self) -> np.ndarray:
        return (
            np.array([np.diff(warped).max() * (len(warped) - 1) for _, warped in self._axes]) * self.fitted_wh
        )

    def shrink(self, image: np.ndarray) -> np.ndarray:
        return resample(image, self.fitted_wh, self.across, self.down)

    def shares(self, xyxy: np.ndarray) -> np.ndarray:
        return warp_boxes(super().shares(xyxy), self.across, self.down)

    def _from_shares(self, shares: np.ndarray) -> np.ndarray:
        return super()._from_shares(_interpolate(shares, [axis[::-1] for axis in self._axes]))

    @property
    def _axes(self) -> list[np.ndarray]:
        return [_lookup_table(self.across), _lookup_table(self.down)]


def warp_boxes(xyxy: np.ndarray, across: Knots, down: Knots) -> np.ndarray:
    """Move boxes, given as shares of an image's sides, to where `resample` moves their pixels."""
    return _interpolate(xyxy, [_lookup_table(across), _lookup_table(down)])


def _shifted(knots: Knots, shift: float) -> Knots:
    """Move the magnified band. What comes into the picture is scaled like the edge that it comes in at."""
    if not shift:
        return knots
    places = np.linspace(0, 1, len(knots) - 1)
    sums = np.cumsum([0, *np.interp(places - shift, places, np.diff(knots))])
    return tuple((sums / sums[-1]).tolist())


@lru_cache(64)
def _lookup_table(knots: Knots) -> np.ndarray:
    """Return two rows: places along an axis before the warp, and after it."""
    return np.stack([np.linspace(0, 1, len(knots)), knots])


def _interpolate(xyxy: np.ndarray, tables: list[np.ndarray]) -> np.ndarray:
    moved = np.empty(xyxy.shape)
    for axis, (before, after) in enumerate(tables):
        moved[..., axis::2] = np.interp(xyxy[..., axis::2], before, after)
    return moved
