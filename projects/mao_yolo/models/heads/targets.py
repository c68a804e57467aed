"""The objects of a training batch as one table, whichever collate function made the batch."""

from collections.abc import Sequence

import torch
from mmdet.structures import DetDataSample
from torch import Tensor


def target_table(samples: Sequence[DetDataSample] | dict[str, Tensor]) -> Tensor:
    """(M, 6) rows of image index, class and xyxy, from data samples or from `yolov5_collate`'s batch."""
    if isinstance(samples, dict):
        return samples["bboxes_labels"]
    objects = [sample.gt_instances for sample in samples]
    rows = [(torch.full_like(gt.labels, i), gt.labels, gt.bboxes) for i, gt in enumerate(objects)]
    return torch.cat([torch.column_stack(row) for row in rows])
