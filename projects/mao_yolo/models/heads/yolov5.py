"""YOLOv5's head for two to four levels and any box loss."""

from collections.abc import Sequence
from typing import Any

import torch
from mmengine.dist import get_world_size
from mmyolo.models import YOLOv5Head
from mmyolo.registry import MODELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as bce
from torch.nn.functional import one_hot

from mao_yolo.core.anchors import USUAL_ANCHORS
from mao_yolo.core.errors import UserError
from mao_yolo.models.heads.targets import target_table

ANCHORS = tuple(USUAL_ANCHORS.values())
TWO_LEVEL_ANCHORS = (USUAL_ANCHORS[8], (*USUAL_ANCHORS[16][:2], USUAL_ANCHORS[32][0]))
"""Without the coarsest level, the next one must reach its objects too."""
LEVEL_WEIGHTS = {2: (4.0, 1.0), 3: (4.0, 1.0, 0.4), 4: (4.0, 1.0, 0.25, 0.06)}


def _boxes(logits: Tensor, cell_xy: Tensor, stride: Tensor | int, anchor_wh: Tensor) -> Tensor:
    """YOLOv5's decoding of box logits (..., 4) into xyxy pixels."""
    doubled = logits.sigmoid() * 2
    centre = (doubled[..., :2] - 0.5 + cell_xy) * stride
    half = doubled[..., 2:].square() * (anchor_wh / 2)
    return torch.cat([centre - half, centre + half], -1)


@MODELS.register_module()
class YOLOv5CanvasHead(YOLOv5Head):
    """MMYOLO's head and losses, computed for all levels at once and in canvas pixels.

    Working in pixels makes MPDIoU's normaliser the input's diagonal at every level. The three weights
    are YOLOv5's hyper-parameters; their scaling by levels, classes and canvas area happens here, so no
    override can leave them stale. The box similarity, floored at 0, is also the objectness target.

    Args:
        in_channels, strides: the neck's actual ones, fine to coarse.
        anchors: (width, height) in canvas pixels, equally many for each level; COCO's by default.
        obj_level_weights: one for each level; YOLOv5's by default.
    """

    num_classes: int

    def __init__(
        self,
        num_classes: int,
        in_channels: Sequence[int],
        strides: Sequence[int],
        loss_bbox: dict[str, Any],
        anchors: Sequence[Sequence[Sequence[float]]] | None = None,
        obj_level_weights: Sequence[float] | None = None,
        box_weight: float = 0.05,
        cls_weight: float = 0.5,
        obj_weight: float = 1.0,
        **kwargs: Any,
    ) -> None:
        levels = len(strides)
        anchors = anchors or (TWO_LEVEL_ANCHORS if levels == 2 else ANCHORS[-levels:])
        obj_level_weights = obj_level_weights or LEVEL_WEIGHTS.get(levels, ())
        for field, rows in (("anchors", anchors), ("obj_level_weights", obj_level_weights)):
            if len(rows) != levels:
                raise UserError(f"bbox_head.{field} has {len(rows)} rows for the {levels} strides {strides}.")
        super().__init__(
            head_module={
                "type": "YOLOv5HeadModule",
                "num_classes": num_classes,
                "in_channels": in_channels,
                "featmap_strides": strides,
                "num_base_priors": len(anchors[0]),
            },
            prior_generator={"type": "mmdet.YOLOAnchorGenerator", "base_sizes": anchors, "strides": strides},
            loss_bbox=loss_bbox,
            obj_level_weights=obj_level_weights,
            **kwargs,
        )
        self.box_weight, self.cls_weight, self.obj_weight = box_weight, cls_weight, obj_weight
        self.register_buffer("anchors", torch.tensor(anchors, dtype=torch.float32), persistent=False)
        self.register_buffer("strides", torch.tensor(strides), persistent=False)

    def special_init(self) -> None:
        classes, self.num_classes = self.num_classes, 2  # for one class, the parent prints an alarming notice
        super().special_init()
        self.num_classes = classes

    def _logits(self, feats: Sequence[Tensor]) -> list[Tensor]:
        """For each level (B, H, W, anchors, 5 + classes): box, objectness, classes."""
        maps = (predictor(x) for predictor, x in zip(self.head_module.convs_pred, feats, strict=True))
        return [x.float().permute(0, 2, 3, 1).unflatten(3, (self.num_base_priors, -1)) for x in maps]

    def _rows(self, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Every candidate's logits (B, N, 5 + classes) and its cell x and y, stride and anchor (N, 5)."""
        maps, priors = self._logits(feats), []
        for level, x in enumerate(maps):
            height, width, anchors = map(int, x.shape[1:4])  # plain numbers make constants of them in a trace
            sides = (torch.arange(side, device=x.device) for side in (height, width, anchors))
            row, column, anchor = torch.meshgrid(*sides, indexing="ij")
            place = torch.stack([column, row, torch.full_like(row, self.featmap_strides[level])], -1)
            priors.append(torch.cat([place.float(), self.anchors[level][anchor].float()], -1).flatten(0, 2))
        return torch.cat([x.flatten(1, 3) for x in maps], 1), torch.cat(priors)

    def _decode_rows(self, logits: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        scores = logits[..., 4:5].sigmoid()
        if self.num_classes > 1:  # a lone class's output is not trained
            scores = scores * logits[..., 5:].sigmoid()
        return _boxes(logits[..., :4], *priors.split([2, 1, 2], -1)), scores

    def decode(self, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Every candidate's box (B, N, 4) on the canvas and its scores (B, N, classes)."""
        return self._decode_rows(*self._rows(feats))

    def decode_above(self, feats: Sequence[Tensor], score_thr: Tensor) -> tuple[Tensor, Tensor]:
        """`decode` for one image, (M, 4) and (M, classes), leaving out what cannot pass the threshold.

        No score exceeds its objectness, so one comparison with that logit rules out nearly all candidates.
        """
        logits, priors = self._rows(feats)
        logits = logits.flatten(0, 1)
        least = (score_thr / (1 - score_thr)).log() - 0.01  # the margin is for rounding
        kept = (logits[:, 4] > least).nonzero()[:, 0]
        return self._decode_rows(logits.index_select(0, kept), priors.index_select(0, kept))

    def _assign(self, xyxy: Tensor, canvas_wh: tuple[int, int]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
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

    def loss(self, x: Sequence[Tensor], batch_data_samples: Any) -> dict[str, Tensor]:
        maps = self._logits(x)
        batch, rows, columns = maps[0].shape[:3]
        canvas_wh = columns * self.featmap_strides[0], rows * self.featmap_strides[0]
        table = target_table(batch_data_samples)
        level, anchor, index, cell = self._assign(table[:, 2:], canvas_wh)
        image, label = table[index, :2].long().T
        stride = self.strides[level]
        position = (image * (canvas_wh[1] // stride) + cell[:, 1]) * (canvas_wh[0] // stride) + cell[:, 0]
        counts = torch.bincount(level, minlength=self.num_levels)
        sizes = counts.tolist()
        slots = (position * self.num_base_priors + anchor).split(sizes)

        logits = torch.cat([m.flatten(0, 3).index_select(0, at) for m, at in zip(maps, slots, strict=True)])
        share = 1 / counts[level]  # each level's losses are means over its own positives
        boxes = _boxes(logits[:, :4], cell, stride[:, None], self.anchors[level, anchor])
        box_losses = self.loss_bbox(boxes, table[index, 2:], canvas_wh)
        cls_losses = bce(logits[:, 5:], one_hot(label, self.num_classes).float(), reduction="none").mean(1)
        qualities = (1 - box_losses.detach()).clamp(min=0).split(sizes)
        obj_losses = map(_objectness_loss, maps, slots, qualities)

        scale = batch * get_world_size() * 3 / self.num_levels
        cls_weight = self.cls_weight * self.num_classes / 80 if self.num_classes > 1 else 0
        obj_weight = self.obj_weight * canvas_wh[0] * canvas_wh[1] / 640**2
        obj_loss = torch.stack([w * loss for w, loss in zip(self.obj_level_weights, obj_losses, strict=True)])
        return {
            "loss_cls": (cls_losses * share).sum() * cls_weight * scale,
            "loss_obj": obj_loss.sum() * obj_weight * scale,
            "loss_bbox": (box_losses * share).sum() * self.box_weight * scale,
        }


def _objectness_loss(level_logits: Tensor, slots: Tensor, quality: Tensor) -> Tensor:
    """Where objects share a slot the last one counts, as in YOLOv5, but without a race between threads."""
    logits = level_logits[..., 4].flatten()
    claims = torch.arange(1, len(slots) + 1, device=slots.device)
    last = slots.new_zeros(len(logits)).scatter_reduce_(0, slots, claims, "amax")
    return bce(logits, torch.cat([quality.new_zeros(1), quality])[last])
