"""The GPU's batched suppression, which runs on any device."""

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.backends import pytorch
from mao_yolo.runtime.backends.pytorch import batched_nms

rules = st.builds(
    Suppression,
    score_thr=st.sampled_from([0.001, 0.5, 1.0]),
    iou_thr=st.sampled_from([0.2, 0.6]),
    nms_pre=st.sampled_from([25, 30_000]),
    max_per_img=st.sampled_from([5, 300]),
    multi_label=st.booleans(),
)


@given(rules, st.integers(1, 3), st.integers(0, 99))
def test_it_leaves_exactly_what_suppression_keeps(suppression, classes, seed):
    generator = torch.Generator().manual_seed(seed)
    boxes = (torch.rand(3, 60, 2, 2, generator=generator) * 640).sort(2).values.flatten(2)
    scores = torch.rand(3, 60, classes, generator=generator)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    for *every, few in zip(
        boxes, scores, batched_nms(boxes.to(device), scores.to(device), suppression), strict=True
    ):
        expected = suppression(*(each.numpy() for each in every))
        assert len(few[0]) == len(expected[0])
        for got, wanted in zip(suppression(*few), expected, strict=True):
            np.testing.assert_array_equal(got, wanted)


def test_many_boxes_take_a_few_calls_of_bounded_size(monkeypatch):
    sizes, nms = [], pytorch.ops.nms
    monkeypatch.setattr(pytorch, "_NMS_BOXES", 500)
    monkeypatch.setattr(
        pytorch.ops, "nms", lambda boxes, *rest: sizes.append(len(boxes)) or nms(boxes, *rest)
    )
    generator = torch.Generator().manual_seed(0)
    boxes = (torch.rand(8, 10, 2, 2, generator=generator) * 640).sort(2).values.flatten(2)
    scores, suppression = torch.rand(8, 10, 20, generator=generator), Suppression(0, 0.2)
    for *every, few in zip(boxes, scores, batched_nms(boxes, scores, suppression), strict=True):
        np.testing.assert_array_equal(few[0], suppression(*(each.numpy() for each in every))[0])
    assert sizes == [400, 400, 600, 200]
