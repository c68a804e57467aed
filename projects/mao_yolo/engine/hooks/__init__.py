"""Training hooks. Each derives what it needs from the run, so `--epochs` alone rescales them all.

A hook with a `state_dict` is saved in `last.pth` and restored on resuming.
"""

from mao_yolo.engine.hooks.average import AverageWeightsHook
from mao_yolo.engine.hooks.freeze import FreezeBackboneHook, FreezeStatisticsHook
from mao_yolo.engine.hooks.history import HistoryHook
from mao_yolo.engine.hooks.progress import ProgressHook
from mao_yolo.engine.hooks.save import SaveHook
from mao_yolo.engine.hooks.schedule import ScheduleHook

__all__ = [
    "AverageWeightsHook",
    "FreezeBackboneHook",
    "FreezeStatisticsHook",
    "HistoryHook",
    "ProgressHook",
    "SaveHook",
    "ScheduleHook",
]
