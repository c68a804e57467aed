from mao_yolo.models.heads.yolov5 import YOLOv5CanvasHead

__all__ = ["YOLOv5CanvasHead"]
