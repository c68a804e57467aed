"""IoU and its penalised forms.

Every function takes paired boxes (..., 4) xyxy and returns their similarity (...), in float32,
because a 640 px diagonal squared overflows half precision. None is clamped.
"""

import math
from typing import Any

import torch
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.core.errors import UserError, unknown

EPS = 1e-7


def _wh(boxes: Tensor) -> Tensor:
    return boxes[..., 2:].float() - boxes[..., :2].float()


def _area(wh: Tensor) -> Tensor:
    return wh[..., 0] * wh[..., 1]


def _spans(pred: Tensor, target: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The IoU, the union's area, and the sides of the smallest box around both."""
    low, high = torch.minimum(pred, target).float(), torch.maximum(pred, target).float()
    shared = _area((low[..., 2:] - high[..., :2]).clamp(min=0))
    union = _area(_wh(pred)) + _area(_wh(target)) - shared + EPS
    return shared / union, union, high[..., 2:] - low[..., :2]


def _centre_penalty(pred: Tensor, target: Tensor, around: Tensor) -> Tensor:
    shift = pred.float() - target.float()
    return ((shift[..., :2] + shift[..., 2:]) / 2).square().sum(-1) / (around.square().sum(-1) + EPS)


def iou(pred: Tensor, target: Tensor) -> Tensor:
    return _spans(pred, target)[0]


def giou(pred: Tensor, target: Tensor) -> Tensor:
    """IoU less the empty share of the box around both (Rezatofighi et al., 2019)."""
    overlap, union, around = _spans(pred, target)
    return overlap - 1 + union / (_area(around) + EPS)


def diou(pred: Tensor, target: Tensor) -> Tensor:
    """IoU less the squared centre distance over the squared diagonal around both (Zheng et al., 2020)."""
    overlap, _, around = _spans(pred, target)
    return overlap - _centre_penalty(pred, target, around)


def ciou(pred: Tensor, target: Tensor) -> Tensor:
    """DIoU less a penalty on the aspect ratio, whose weight gets no gradient (Zheng et al., 2020)."""
    overlap, _, around = _spans(pred, target)
    pred_angle, target_angle = (
        torch.atan(wh[..., 0] / (wh[..., 1] + EPS)) for wh in (_wh(pred), _wh(target))
    )
    aspect = 4 / math.pi**2 * (target_angle - pred_angle).square()
    weight = (aspect / (1 - overlap + aspect + EPS)).detach()
    return overlap - _centre_penalty(pred, target, around) - weight * aspect


def mpdiou(pred: Tensor, target: Tensor, canvas_wh: tuple[float, float]) -> Tensor:
    """IoU less the squared corner distances over the canvas's squared diagonal (Ma & Xu, 2023).

    `canvas_wh` is the size of the network's input, in the boxes' unit.
    """
    corners = (pred.float() - target.float()).square().sum(-1)
    return iou(pred, target) - corners / (canvas_wh[0] ** 2 + canvas_wh[1] ** 2)


_WITHOUT_CANVAS = {"iou": iou, "giou": giou, "diou": diou, "ciou": ciou}
_IN_A_STOCK_CONFIG = (
    "MMYOLO's heads cannot call BoxLoss, because they do not tell it the size of the input. In a stock "
    'YOLOv5 config, write bbox_head=dict(type="YOLOv5BoxLossHead", loss_bbox=dict(iou_mode="{}")).'
)


@MODELS.register_module()
class BoxLoss(nn.Module):
    """One minus the similarity that `iou_mode` names, for each pair of boxes, unweighted.

    `YOLOv5CanvasHead` and `YOLOv5BoxLossHead` take it. A stock head is told what to write instead, both
    where it passes its own loss's arguments and where it calls.
    """

    def __init__(self, iou_mode: str = "ciou", **stock_arguments: Any) -> None:
        super().__init__()
        if iou_mode not in (modes := [*_WITHOUT_CANVAS, "mpdiou"]):
            raise unknown("iou_mode", iou_mode, modes)
        if stock_arguments:
            advice = _IN_A_STOCK_CONFIG.format(iou_mode)
            raise UserError(f"BoxLoss takes only iou_mode, not {', '.join(stock_arguments)}. {advice}")
        self.iou_mode = iou_mode

    def forward(
        self,
        pred: Tensor,
        target: Tensor,
        canvas_wh: tuple[float, float] | None = None,
        **stock_arguments: Any,
    ) -> Tensor:
        """The losses (...) of paired xyxy boxes (..., 4), on an input of size `canvas_wh` in their unit."""
        if stock_arguments or canvas_wh is None or isinstance(canvas_wh, Tensor):
            raise UserError(_IN_A_STOCK_CONFIG.format(self.iou_mode))
        if self.iou_mode == "mpdiou":
            return 1 - mpdiou(pred, target, canvas_wh)
        return 1 - _WITHOUT_CANVAS[self.iou_mode](pred, target)
