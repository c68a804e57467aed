"""The parts of the models. Importing this package puts them into MMYOLO's registries."""

from mao_yolo import compat  # noqa: F401

# isort: split
import mmyolo.models  # noqa: F401

from mao_yolo.models import attention, backbones, heads, losses, necks, preprocessor  # noqa: F401
from mao_yolo.models.detector import CanvasDetector, build_detector

__all__ = ["CanvasDetector", "build_detector"]
