from mao_yolo.models.necks.context_fusion import ContextFusion
from mao_yolo.models.necks.pan import PANNeck

__all__ = ["ContextFusion", "PANNeck"]
