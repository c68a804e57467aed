"""The usual mapping of YOLO models."""

from dataclasses import dataclass
from typing import Any

from mao_yolo.core.boxes import Size
from mao_yolo.core.mapping.base import CanvasMapping
from mao_yolo.core.mapping.placement import Placement


@dataclass(frozen=True)
class Letterbox(CanvasMapping):
    """Scales an image evenly until it fits the canvas, and centres it between grey bars."""

    def place(self, image_wh: Size) -> Placement:
        width, height = image_wh[0], image_wh[1] * self.stretch
        scale = min(self.canvas_wh[0] / width, self.canvas_wh[1] / height)
        fitted_wh = max(round(width * scale), 1), max(round(height * scale), 1)
        return Placement(image_wh, self.canvas_wh, fitted_wh)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "letterbox", "canvas_wh": list(self.canvas_wh)}
