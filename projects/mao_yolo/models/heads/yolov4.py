"""YOLOv4's head (Bochkovskiy et al., arXiv:2004.10934), after Darknet's `[yolo]` layer."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.task_modules.prior_generators import YOLOAnchorGenerator
from mmdet.structures import DetDataSample
from mmengine.dist import get_world_size
from mmengine.model import bias_init_with_prob
from mmyolo.registry import MODELS
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as bce
from torch.nn.functional import one_hot
from torchvision.ops import box_iou

from mao_yolo.core.errors import UserError
from mao_yolo.models.darknet_layers import (
    MAX_LOG_SIZE,
    candidate_rows,
    darknet_boxes,
    darknet_conv,
    darknet_scores,
)
from mao_yolo.models.heads.targets import target_table
from mao_yolo.models.losses.iou import ciou

ANCHORS = (
    ((12, 16), (19, 36), (40, 28)),
    ((36, 75), (76, 55), (72, 146)),
    ((142, 110), (192, 243), (459, 401)),
)


@MODELS.register_module()
class YOLOv4Head(nn.Module):
    """A 3x3 convolution and a predictor for each level. Its losses are sums over the batch, as Darknet's are.

    Args:
        in_channels, strides: the neck's actual ones, fine to coarse.
        anchors: (width, height) in canvas pixels, equally many for each level.
        scale_xy: for each level, how many cells wide the range of a box's centre is.
        match_iou: besides an object's best anchor, all whose shape overlaps its own by more are positive.
        ignore_iou: a prediction that overlaps an object by more is not a negative.
        box_weight, max_delta: the factor on, and the limit of, each box logit's gradient.
        train_cfg: not used; the detector hands one to every head.
    """

    anchors: Tensor

    def __init__(
        self,
        num_classes: int,
        in_channels: Sequence[int],
        strides: Sequence[int],
        anchors: Sequence[Sequence[Sequence[float]]] = ANCHORS,
        scale_xy: Sequence[float] = (1.2, 1.1, 1.05),
        match_iou: float = 0.213,
        ignore_iou: float = 0.7,
        box_weight: float = 0.07,
        max_delta: float = 5,
        train_cfg: Any = None,
    ) -> None:
        super().__init__()
        if not len(anchors) == len(scale_xy) == len(strides):
            raise UserError(f"bbox_head.anchors and scale_xy need a row for each of the strides {strides}.")
        self.num_classes, self.strides, self.scale_xy = num_classes, strides, scale_xy
        self.match_iou, self.ignore_iou = match_iou, ignore_iou
        self.box_weight, self.max_delta = box_weight, max_delta
        self.prior_generator = YOLOAnchorGenerator(strides, anchors)
        self.register_buffer("anchors", torch.tensor(anchors, dtype=torch.float32), persistent=False)
        outputs = len(anchors[0]) * (5 + num_classes)
        self.convs_bridge = nn.ModuleList(darknet_conv(width, 2 * width, 3) for width in in_channels)
        self.convs_pred = nn.ModuleList(nn.Conv2d(2 * width, outputs, 1) for width in in_channels)

    @torch.no_grad()
    def init_weights(self) -> None:
        """Boxes start at their anchors, with scores that expect a few objects in an image."""
        for level, stride in enumerate(self.strides):
            self.get_parameter(f"convs_pred.{level}.weight").normal_(std=0.01)
            bias = self.get_parameter(f"convs_pred.{level}.bias").zero_().view(-1, 5 + self.num_classes)
            bias[:, 4] = bias_init_with_prob(8 * (stride / 608) ** 2)
            bias[:, 5:] = bias_init_with_prob(1 / (self.num_classes + 1))

    def _candidates(self, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Logits (B, N, 5 + classes) and the boxes (B, N, 4) that they stand for."""
        priors = self.prior_generator.grid_priors([x.shape[2:] for x in feats], device=feats[0].device)
        rows, boxes = [], []
        for i, x in enumerate(feats):
            rows.append(candidate_rows(self.convs_pred[i](self.convs_bridge[i](x)), 5 + self.num_classes))
            boxes.append(darknet_boxes(rows[i][..., :4], priors[i], self.scale_xy[i] * self.strides[i]))
        return torch.cat(rows, 1), torch.cat(boxes, 1)

    def decode(self, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Every candidate's box (B, N, 4) on the canvas and its scores (B, N, classes)."""
        logits, boxes = self._candidates(feats)
        return boxes, darknet_scores(logits)

    def assign(self, xyxy: Tensor, grids_wh: Tensor) -> tuple[Tensor, Tensor]:
        """Each positive's object and its candidate within the image, always in the cell of the centre."""
        sizes, shapes = xyxy[:, None, 2:] - xyxy[:, None, :2], self.anchors.flatten(0, 1)
        shared = torch.minimum(sizes, shapes).prod(2)
        overlap = shared / (sizes.prod(2) + shapes.prod(1) - shared)
        positive = (overlap > self.match_iou).scatter(1, overlap.argmax(1, keepdim=True), True)
        index, level, anchor = positive.unflatten(1, self.anchors.shape[:2]).nonzero(as_tuple=True)
        centre = (xyxy[index, :2] + xyxy[index, 2:]) / 2 / xyxy.new_tensor(self.strides)[level, None]
        column, row = torch.minimum(centre.long(), grids_wh[level] - 1).T
        cells = grids_wh.prod(1)
        cell = (cells.cumsum(0) - cells)[level] + row * grids_wh[level, 0] + column
        return index, cell * self.anchors.shape[1] + anchor

    def _box_losses(self, logits: Tensor, boxes: Tensor, targets: Tensor, canvas_wh: Tensor) -> Tensor:
        """One minus CIoU, weighted, with the gradient that Darknet gives it.

        Darknet differentiates by the centre and size as shares of the canvas, and hands that to the logits
        with no factor but their exponential for the size. The weight of 0.07 is meant for this; on the
        true gradient it would leave the boxes learning tens of times more slowly.
        """
        with torch.enable_grad():
            losses = self.box_weight * (1 - ciou(boxes.requires_grad_(), targets))
            low, high = torch.autograd.grad(losses.sum(), boxes)[0].split(2, 1)
        growth = logits[:, 2:].detach().clamp(max=MAX_LOG_SIZE).exp()
        slope = torch.cat([(low + high) * canvas_wh, (high - low) / 2 * canvas_wh * growth], 1)
        nudge = (slope.clamp(-self.max_delta, self.max_delta) * (logits - logits.detach())).sum(1)
        return losses.detach() + nudge

    def loss(self, x: Sequence[Tensor], batch_data_samples: list[DetDataSample]) -> dict[str, Tensor]:
        logits, boxes = self._candidates(x)
        boxes, table = boxes.detach(), target_table(batch_data_samples)
        grids_wh = torch.tensor([(level.shape[3], level.shape[2]) for level in x], device=logits.device)
        index, candidate = self.assign(table[:, 2:], grids_wh)
        image, label = table[index, :2].long().T
        slots = image * logits.shape[1] + candidate

        claims = torch.bincount(slots, minlength=logits[..., 0].numel())
        near = [
            (box_iou(found, sample.gt_instances.bboxes) > self.ignore_iou).any(1)
            for found, sample in zip(boxes, batch_data_samples, strict=True)
        ]
        counted = (claims > 0) | ~torch.cat(near)
        obj_loss = bce(logits[..., 4].flatten(), (claims > 0).float(), counted.float(), reduction="sum")

        chosen, share = logits.flatten(0, 1).index_select(0, slots), 1 / claims[slots]
        cls_losses = bce(chosen[:, 5:], one_hot(label, self.num_classes).float(), reduction="none").sum(1)
        canvas_wh = grids_wh[0] * self.strides[0]
        box_losses = self._box_losses(chosen[:, :4], boxes[image, candidate], table[index, 2:], canvas_wh)
        processes = get_world_size()  # their gradients are averaged
        return {
            "loss_cls": (cls_losses * share).sum() * processes,
            "loss_obj": obj_loss * processes,
            "loss_bbox": (box_losses * share).sum() * processes,
        }
