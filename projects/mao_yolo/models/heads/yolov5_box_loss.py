"""MMYOLO's YOLOv5 head, with a box loss that is told the size of the input, as MPDIoU must be."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from mmengine.dist import get_world_size
from mmyolo.models import YOLOv5Head
from mmyolo.registry import MODELS
from torch import Tensor
from torch.nn.functional import one_hot

from mao_yolo.core.errors import UserError
from mao_yolo.models.heads.targets import target_table

_STOCK_LOSS_KEYS = ("bbox_format", "eps", "return_iou")
"""These tell MMYOLO's `IoULoss` how the stock head calls it, and mean nothing to `BoxLoss`."""


def decode_boxes(logits: Tensor, cell_xy: Tensor, stride: Tensor | int, anchor_wh: Tensor) -> Tensor:
    """YOLOv5's decoding of box logits (..., 4) into xyxy pixels."""
    doubled = logits.sigmoid() * 2
    centre = (doubled[..., :2] - 0.5 + cell_xy) * stride
    half = doubled[..., 2:].square() * (anchor_wh / 2)
    return torch.cat([centre - half, centre + half], -1)


@dataclass(frozen=True)
class Assignment:
    """A batch's predictions beside their targets. Its P positives are sorted by level."""

    canvas_wh: tuple[int, int]
    counts: list[int]
    """The number of positives at each level."""
    shares: Tensor
    """(P,) one over the count of each positive's level, since a level's loss is a mean over its positives."""
    box_losses: Tensor
    """(P,) unweighted."""
    cls_logits: Tensor
    """(P, classes)."""
    cls_targets: Tensor
    """(P, classes), one-hot."""
    obj_logits: list[Tensor]
    """For each level, the objectness logit of every candidate in the batch."""
    obj_targets: list[Tensor]
    """A positive's target is its box's similarity to its object, floored at 0. All others are 0."""


@MODELS.register_module()
class YOLOv5BoxLossHead(YOLOv5Head):
    """Stands in for `YOLOv5Head` in a stock config, and lets `loss_bbox.iou_mode` be any of `BoxLoss`'s.

    The stock head hands its box loss boxes in grid cells, and tells it neither the level nor the input's
    size. This one assigns all levels at once and in pixels, so that MPDIoU's normaliser is the input's
    diagonal at every level. Its arguments, weight names and predictions are the stock head's, and with
    GIoU or CIoU so are its losses. It has no ignore regions, and averages the box loss.
    """

    anchors: Tensor
    """(levels, anchors, 2) widths and heights in pixels."""
    strides: Tensor

    def __init__(self, *args: Any, loss_bbox: dict[str, Any], **kwargs: Any) -> None:
        loss = {key: value for key, value in loss_bbox.items() if key not in _STOCK_LOSS_KEYS}
        self.box_weight = loss.pop("loss_weight", 0.05)
        if (reduction := loss.pop("reduction", "mean")) != "mean":
            raise UserError(f'bbox_head.loss_bbox.reduction must be "mean", not "{reduction}".')
        if loss.get("type", "IoULoss") == "IoULoss":
            loss["type"] = "BoxLoss"
        super().__init__(*args, loss_bbox=loss, **kwargs)
        if self.ignore_iof_thr != -1:
            raise UserError(f"{type(self).__name__} has no ignore regions: leave ignore_iof_thr at -1.")
        anchors = torch.tensor(self.prior_generator.base_sizes, dtype=torch.float32)
        self.register_buffer("anchors", anchors, persistent=False)
        self.register_buffer("strides", torch.tensor(self.featmap_strides), persistent=False)

    def loss(self, x: Sequence[Tensor], batch_data_samples: Any) -> dict[str, Tensor]:
        """Takes data samples or `yolov5_collate`'s batch, and applies the config's three losses."""
        found = self._assign(x, batch_data_samples)
        loss_cls = found.cls_logits.sum() * 0  # so that DDP finds a gradient for every parameter
        levels = zip(found.cls_logits.split(found.counts), found.cls_targets.split(found.counts), strict=True)
        for logits, targets in levels:
            if len(logits) and self.num_classes > 1:
                loss_cls = loss_cls + self.loss_cls(logits, targets)
        obj_losses = (
            weight * self.loss_obj(logits[:, None], targets[:, None])
            for weight, logits, targets in zip(
                self.obj_level_weights, found.obj_logits, found.obj_targets, strict=True
            )
        )
        scale = len(x[0]) * get_world_size()
        return {
            "loss_cls": loss_cls * scale,
            "loss_obj": torch.stack(list(obj_losses)).sum() * scale,
            "loss_bbox": (found.box_losses * found.shares).sum() * self.box_weight * scale,
        }

    def _logits(self, feats: Sequence[Tensor]) -> list[Tensor]:
        """Each level's (B, H, W, anchors, 5 + classes) logits of the box, the objectness and the classes."""
        maps = (predictor(x) for predictor, x in zip(self.head_module.convs_pred, feats, strict=True))
        rows = (x.float().permute(0, 2, 3, 1) for x in maps)
        # `unflatten` would make constants of the map's sides in a trace.
        return [x.reshape(*x.shape[:3], self.num_base_priors, 5 + self.num_classes) for x in rows]

    def _positives(self, xyxy: Tensor, canvas_wh: tuple[int, int]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The level, anchor, object index and cell (x, y) of every positive, sorted by level.

        An object goes to each anchor whose sides are within a factor of 4 of its own, in the cell of
        its centre and the two nearest neighbours.
        """
        ratio = (xyxy[:, 2:] - xyxy[:, :2]) / self.anchors[:, :, None]
        fits = torch.maximum(ratio, 1 / ratio).amax(-1) < self.prior_match_thr  # (L, A, M)
        strides = self.strides[:, None, None]
        grid_wh = xyxy.new_tensor(canvas_wh) / strides
        centre = (xyxy[:, :2] + xyxy[:, 2:]) / 2 / strides  # (L, M, 2)
        from_edges = torch.cat([centre, grid_wh - centre], -1)  # left, top, right, bottom
        near = (from_edges % 1 < self.near_neighbor_thr) & (from_edges > 1)
        cells = torch.cat([torch.ones_like(near[..., :1]), near], -1).mT  # (L, 5, M)
        level, side, anchor, index = (cells[:, :, None] & fits[:, None]).nonzero(as_tuple=True)
        cell = centre[level, index] - self.grid_offset[side, 0] * self.near_neighbor_thr
        return level, anchor, index, torch.minimum(cell.clamp(min=0), grid_wh[level, 0] - 1).long()

    def _assign(self, feats: Sequence[Tensor], batch_data_samples: Any) -> Assignment:
        maps = self._logits(feats)
        rows, columns = maps[0].shape[1:3]
        canvas_wh = columns * self.featmap_strides[0], rows * self.featmap_strides[0]
        table = target_table(batch_data_samples)
        level, anchor, index, cell = self._positives(table[:, 2:], canvas_wh)
        image, label = table[index, :2].long().T
        stride = self.strides[level]
        position = (image * (canvas_wh[1] // stride) + cell[:, 1]) * (canvas_wh[0] // stride) + cell[:, 0]
        per_level = torch.bincount(level, minlength=self.num_levels)
        counts = per_level.tolist()
        slots = (position * self.num_base_priors + anchor).split(counts)

        logits = torch.cat([m.flatten(0, 3).index_select(0, at) for m, at in zip(maps, slots, strict=True)])
        boxes = decode_boxes(logits[:, :4], cell, stride[:, None], self.anchors[level, anchor])
        box_losses = self.loss_bbox(boxes, table[index, 2:], canvas_wh)
        similarities = (1 - box_losses.detach()).clamp(min=0).split(counts)
        obj_logits = [level_logits[..., 4].flatten() for level_logits in maps]
        return Assignment(
            canvas_wh,
            counts,
            shares=1 / per_level[level],
            box_losses=box_losses,
            cls_logits=logits[:, 5:],
            cls_targets=one_hot(label, self.num_classes).float(),
            obj_logits=obj_logits,
            obj_targets=list(map(_objectness_targets, map(len, obj_logits), slots, similarities)),
        )


def _objectness_targets(candidates: int, slots: Tensor, similarity: Tensor) -> Tensor:
    """Where objects share a slot the last one counts, as in YOLOv5, but without a race between threads."""
    claims = torch.arange(1, len(slots) + 1, device=slots.device)
    last = slots.new_zeros(candidates).scatter_reduce_(0, slots, claims, "amax")
    return torch.cat([similarity.new_zeros(1), similarity])[last]
