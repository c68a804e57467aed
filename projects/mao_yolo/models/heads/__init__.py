from mao_yolo.models.heads.borrowed import YOLOv3CanvasHead, YOLOv6CanvasHead, YOLOv8CanvasHead
from mao_yolo.models.heads.ssd import SSDCanvasHead
from mao_yolo.models.heads.yolov4 import YOLOv4Head
from mao_yolo.models.heads.yolov5 import YOLOv5CanvasHead
from mao_yolo.models.heads.yolov5_box_loss import YOLOv5BoxLossHead

__all__ = [
    "SSDCanvasHead",
    "YOLOv3CanvasHead",
    "YOLOv4Head",
    "YOLOv5BoxLossHead",
    "YOLOv5CanvasHead",
    "YOLOv6CanvasHead",
    "YOLOv8CanvasHead",
]
