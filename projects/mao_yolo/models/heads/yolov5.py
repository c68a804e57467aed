"""YOLOv5's head for two to four levels and any box loss."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.task_modules.prior_generators import YOLOAnchorGenerator
from mmengine.dist import get_world_size
from mmyolo.registry import MODELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as bce

from mao_yolo.core.anchors import USUAL_ANCHORS
from mao_yolo.core.errors import UserError
from mao_yolo.models.heads.yolov5_box_loss import YOLOv5BoxLossHead, decode_boxes

ANCHORS = tuple(USUAL_ANCHORS.values())
TWO_LEVEL_ANCHORS = (USUAL_ANCHORS[8], (*USUAL_ANCHORS[16][:2], USUAL_ANCHORS[32][0]))
"""Without the coarsest level, the next one must reach its objects too."""
LEVEL_WEIGHTS = {2: (4.0, 1.0), 3: (4.0, 1.0, 0.4), 4: (4.0, 4.0, 1.0, 0.4)}
"""YOLOv5's for three levels. A finer or a missing level leaves the others theirs."""


def _zoom(strides: Sequence[int]) -> float:
    """How many times finer than usual three levels are.

    Such levels get what YOLOv5 has on an image that is larger by as much: smaller anchors, and a higher
    objectness weight, since each level's loss is a mean over more cells.
    """
    return 8 / strides[0] if len(strides) == 3 else 1


@MODELS.register_module()
class YOLOv5CanvasHead(YOLOv5BoxLossHead):
    """YOLOv5's head for `CanvasDetector`, with each fact given once.

    The three weights are YOLOv5's hyper-parameters. The head scales them by the levels, the classes and the
    canvas's area, so no override can leave them stale.

    The anchors are part of the state dict, because training may refit them and the weights decode rightly
    with no others. A state dict without them, as a stock head's or one of version 1, gets the config's,
    or else YOLOv5's at their own size.

    Args:
        in_channels, strides: the neck's actual ones, fine to coarse.
        anchors: (width, height) in canvas pixels, equally many for each level; by default COCO's.
        obj_level_weights: one for each level; by default YOLOv5's.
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
        zoom = _zoom(strides)
        unscaled = anchors or (TWO_LEVEL_ANCHORS if levels == 2 else ANCHORS[-levels:])
        anchors = anchors or (torch.tensor(unscaled) / zoom).tolist()
        obj_level_weights = obj_level_weights or [each * zoom**2 for each in LEVEL_WEIGHTS.get(levels, ())]
        for field, rows in (("anchors", anchors), ("obj_level_weights", obj_level_weights)):
            if len(rows) != levels:
                raise UserError(f"bbox_head.{field} has {len(rows)} rows for the {levels} strides {strides}.")
        if "loss_weight" in loss_bbox:
            raise UserError("Set bbox_head.box_weight instead of bbox_head.loss_bbox.loss_weight.")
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
        self.register_buffer("anchors", self.anchors, persistent=True)
        self._unscaled_anchors = unscaled

    def _save_to_state_dict(self, destination: dict[str, Tensor], prefix: str, keep_vars: bool) -> None:
        # Detached, the anchors are constants of a trace, in which the priors then need no operations.
        super()._save_to_state_dict(destination, prefix, keep_vars=False)

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any) -> None:
        state_dict.setdefault(f"{prefix}anchors", self.anchors.new_tensor(self._unscaled_anchors))
        super()._load_from_state_dict(state_dict, prefix, *args)
        # The inherited `predict` has its own copy of the anchors, and keeps the priors of the last sizes.
        self.prior_generator = YOLOAnchorGenerator(self.featmap_strides, self.anchors.tolist())
        self.featmap_sizes: list[Any] = []

    def special_init(self) -> None:
        classes, self.num_classes = self.num_classes, 2  # for one class, the parent prints an alarming notice
        super().special_init()
        self.num_classes = classes

    def _rows(self, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Every candidate's logits (B, N, 5 + classes) and its cell x and y, stride and anchor (N, 5)."""
        maps, priors = self._logits(feats), []
        for level, x in enumerate(maps):
            sides = (torch.arange(side, device=x.device) for side in x.shape[1:4])
            row, column, anchor = torch.meshgrid(*sides, indexing="ij")
            place = torch.stack([column, row, torch.full_like(row, self.featmap_strides[level])], -1)
            priors.append(torch.cat([place.float(), self.anchors[level][anchor].float()], -1).flatten(0, 2))
        return torch.cat([x.flatten(1, 3) for x in maps], 1), torch.cat(priors)

    def _decode_rows(self, logits: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        scores = logits[..., 4:5].sigmoid()
        if self.num_classes > 1:  # a lone class's output is not trained
            scores = scores * logits[..., 5:].sigmoid()
        return decode_boxes(logits[..., :4], *priors.split([2, 1, 2], -1)), scores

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

    def loss(self, x: Sequence[Tensor], batch_data_samples: Any) -> dict[str, Tensor]:
        """YOLOv5's three losses, for data samples or `yolov5_collate`'s batch."""
        found = self._assign(x, batch_data_samples)
        cls_losses = bce(found.cls_logits, found.cls_targets, reduction="none").mean(1)
        obj_losses = map(bce, found.obj_logits, found.obj_targets)
        obj_loss = torch.stack([w * loss for w, loss in zip(self.obj_level_weights, obj_losses, strict=True)])
        scale = len(x[0]) * get_world_size() * 3 / self.num_levels
        cls_weight = self.cls_weight * self.num_classes / 80 if self.num_classes > 1 else 0
        obj_weight = self.obj_weight * found.canvas_wh[0] * found.canvas_wh[1] / 640**2
        return {
            "loss_cls": (cls_losses * found.shares).sum() * cls_weight * scale,
            "loss_obj": obj_loss.sum() * obj_weight * scale,
            "loss_bbox": (found.box_losses * found.shares).sum() * self.box_weight * scale,
        }
