"""Small-object detectors on OpenMMLab: MAO-YOLOv5, XCL-YOLO and their baselines."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mao_yolo.core.version import __version__

if TYPE_CHECKING:
    from mao_yolo.core.detections import Detections
    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.tracking.counting import LineCounter
    from mao_yolo.runtime.tracking.tracker import Tracker

__all__ = ["Detections", "Detector", "LineCounter", "Tracker", "__version__"]

_HOMES = {
    "Detections": "core.detections",
    "Detector": "runtime.detector",
    "LineCounter": "runtime.tracking.counting",
    "Tracker": "runtime.tracking.tracker",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a command which needs neither starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
