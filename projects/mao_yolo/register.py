"""The `custom_imports` target. Importing it bridges the old libraries and registers every part of ours."""

from mao_yolo import compat, models  # noqa: F401
from mao_yolo.compat import albumentations, collate  # noqa: F401
from mao_yolo.engine import datasets, hooks, loaders, metric, optimiser, runner, transforms  # noqa: F401
