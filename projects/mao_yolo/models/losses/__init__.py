from mao_yolo.models.losses.iou import BoxLoss

__all__ = ["BoxLoss"]
