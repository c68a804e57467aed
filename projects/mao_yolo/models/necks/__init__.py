from mao_yolo.models.necks.context_fusion import ContextFusion
from mao_yolo.models.necks.darknet import YOLOv3FPN, YOLOv4PAN
from mao_yolo.models.necks.pan import PANNeck
from mao_yolo.models.necks.ssd import SSDExtraLayers

__all__ = ["ContextFusion", "PANNeck", "SSDExtraLayers", "YOLOv3FPN", "YOLOv4PAN"]
