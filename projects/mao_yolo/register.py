"""The `custom_imports` target: importing it puts every part and hook into MMYOLO's registries."""

from mao_yolo import models  # noqa: F401
from mao_yolo.engine import hooks  # noqa: F401
