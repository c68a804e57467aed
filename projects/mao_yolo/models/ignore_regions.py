"""No loss inside ignore regions, for any head whose predictors are known by name."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from mmdet.structures import DetDataSample
from torch import Tensor, nn

from mao_yolo.models.weights.predictors import layout

_CERTAIN = 20.0
"""A logit whose loss is below float32's resolution."""


def _boxes_by_image(samples: Sequence[DetDataSample], field: str) -> tuple[Tensor, Tensor] | None:
    """Return all boxes (M, 4) of a field, and a (B, M) matrix of which image has which."""
    own = {
        image: each.get(field).bboxes for image, each in enumerate(samples) if "bboxes" in each.get(field, ())
    }
    if not sum(map(len, own.values())):
        return None
    boxes = torch.cat(list(own.values()))
    owners = torch.cat([boxes.new_full((len(each),), image) for image, each in own.items()])
    return boxes, owners == torch.arange(len(samples), device=boxes.device)[:, None]


def _touched(
    boxes: Tensor, owners: Tensor, grid_hw: Sequence[int], canvas_hw: Sequence[int], margin: int
) -> Tensor:
    """Return the (B, H, W) cells that a box touches, or comes within `margin` cells of."""
    spans = []
    for axis, cells, pixels in zip((1, 0), grid_hw, canvas_hw, strict=True):
        start, end = (boxes[:, [axis, axis + 2]] * cells / pixels).T[:, :, None]
        cell = torch.arange(cells, device=boxes.device)
        spans.append(((cell + 1 + margin > start) & (cell - margin < end)).float())
    return torch.einsum("bm,mh,mw->bhw", owners.float(), *spans) > 0


@contextmanager
def ignoring_regions(head: Any, samples: Sequence[DetDataSample], canvas_hw: Sequence[int]) -> Iterator[None]:
    """Within the block, the head's predictors say "background" with certainty in the samples' ignore regions.

    Those cells then give neither loss nor gradient. A cell in or next to a labelled object is left as it is,
    since it may be responsible for that object.
    """
    with ExitStack() as stack:
        if ignored := _boxes_by_image(samples, "ignored_instances"):
            objects = _boxes_by_image(samples, "gt_instances")

            def silence(background_rows: int, layer: nn.Module, inputs: Any, logits: Tensor) -> Tensor:
                cells = _touched(*ignored, logits.shape[2:], canvas_hw, margin=0)
                if objects:
                    cells &= ~_touched(*objects, logits.shape[2:], canvas_hw, margin=1)
                certain = logits.new_full((logits.shape[1], 1, 1), -_CERTAIN)
                if background_rows:  # SSD has a softmax, with the background after each anchor's classes
                    certain[head.num_classes :: head.num_classes + 1] = _CERTAIN
                return torch.where(cells[:, None], certain, logits)

            for name, layer in head.named_modules(prefix="bbox_head"):
                if isinstance(layer, nn.Conv2d) and (rows := layout(f"{name}.weight")):
                    stack.enter_context(layer.register_forward_hook(partial(silence, rows[1])))
        yield
