"""Decodes every head's output into boxes and scores of one form, so that all share one post-processing.

Nothing here branches on a tensor's values, so it can be traced for export.
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

import torch
from mmdet.models.dense_heads import SSDHead, YOLOV3Head
from mmyolo.models import YOLOv6Head, YOLOv8Head
from torch import Tensor

from mao_yolo.models.darknet_layers import candidate_rows, darknet_boxes, darknet_scores


@singledispatch
def decode(head: Any, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """Every candidate's xyxy box (B, N, 4) on the canvas and its scores (B, N, classes), in float32.

    Our heads have this as a method; the libraries' heads are registered here.
    """
    return head.decode(feats)


def _priors(head: Any, feats: Sequence[Tensor], **options: Any) -> list[Tensor]:
    return head.prior_generator.grid_priors([x.shape[2:] for x in feats], device=feats[0].device, **options)


def _joined(levels: Sequence[Tensor], width: int) -> Tensor:
    return torch.cat([candidate_rows(level, width) for level in levels], 1)


@decode.register
def _yolov3(head: YOLOV3Head, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    rows = [candidate_rows(level, head.num_attrib) for level in head(feats)[0]]
    boxes = map(darknet_boxes, (x[..., :4] for x in rows), _priors(head, feats), head.featmap_strides)
    return torch.cat(list(boxes), 1), darknet_scores(torch.cat(rows, 1))


@decode.register
def _ssd(head: SSDHead, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    logits, deltas = head(feats)
    shifts, priors = _joined(deltas, 4), torch.cat(_priors(head, feats))
    boxes = head.bbox_coder.decode(priors.repeat(shifts.shape[0], 1), shifts.flatten(0, 1))
    return boxes.view_as(shifts), _joined(logits, head.cls_out_channels).softmax(2)[..., :-1]


@decode.register(YOLOv6Head)
@decode.register(YOLOv8Head)
def _anchor_free(head: Any, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    logits, distances, *_ = head(feats)
    points, strides = torch.cat(_priors(head, feats, with_stride=True)).split(2, 1)
    before, after = _joined(distances, 4).split(2, 2)
    boxes = torch.cat([points - before * strides, points + after * strides], 2)
    return boxes, _joined(logits, head.num_classes).sigmoid()
