"""Training hooks. They use only mmengine's hook points, so they work in a stock config too."""

from mao_yolo.engine.hooks.average import AverageWeightsHook
from mao_yolo.engine.hooks.box_cap import BoxCapHook
from mao_yolo.engine.hooks.check_config import CheckConfigHook
from mao_yolo.engine.hooks.checkpoint_format import CheckpointFormatHook
from mao_yolo.engine.hooks.freeze import FreezeBackboneHook, FreezeStatisticsHook
from mao_yolo.engine.hooks.history import HistoryHook
from mao_yolo.engine.hooks.pretrained import PretrainedHook
from mao_yolo.engine.hooks.progress import ProgressHook
from mao_yolo.engine.hooks.save import SaveHook
from mao_yolo.engine.hooks.schedule import ScheduleHook

__all__ = [
    "AverageWeightsHook",
    "BoxCapHook",
    "CheckConfigHook",
    "CheckpointFormatHook",
    "FreezeBackboneHook",
    "FreezeStatisticsHook",
    "HistoryHook",
    "PretrainedHook",
    "ProgressHook",
    "SaveHook",
    "ScheduleHook",
]
