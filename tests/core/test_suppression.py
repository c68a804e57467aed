import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchvision.ops import batched_nms

from mao_yolo.core.suppression import NO_CAP, Suppression

BOXES = np.array([[0, 0, 10, 10], [1, 0, 11, 10], [50, 50, 60, 60]], np.float32)
SCORES = np.array([[0.6, 0.5], [0.9, 0.0], [0.2, 0.3]], np.float32)


def test_nothing_in_nothing_out():
    assert [len(part) for part in Suppression()(BOXES[:0], SCORES[:0])] == [0, 0, 0]


def test_by_hand():
    boxes, scores, class_ids = Suppression(score_thr=0.25)(BOXES, SCORES)
    assert boxes.tolist() == BOXES[[1, 0, 2]].tolist()
    np.testing.assert_allclose(scores, [0.9, 0.5, 0.3])
    assert class_ids.tolist() == [0, 1, 1]
    np.testing.assert_allclose(Suppression(multi_label=False)(BOXES, SCORES)[1], [0.9, 0.3])
    np.testing.assert_allclose(Suppression(nms_pre=3)(BOXES, SCORES)[1], [0.9, 0.5])


@given(
    st.integers(0, 999),
    st.integers(1, 600),
    st.sampled_from([1, 7, 60, NO_CAP]),
    st.sampled_from([0.1, 0.45, 0.6]),
)
def test_stopping_early_gives_what_torchvision_gives_in_full(seed, count, limit, iou_thr):
    rng = np.random.default_rng(seed)
    corners = rng.uniform(-40, 40, (count, 2))
    boxes, scores = np.hstack([corners, corners + rng.uniform(20, 60, (count, 2))]), rng.random((count, 3))
    flat = [
        torch.tensor(each) for each in (boxes.repeat(3, 0) + 40, scores.ravel(), np.tile([0, 1, 2], count))
    ]
    expected = batched_nms(*flat, iou_thr)[:limit].numpy()
    _, kept, class_ids = Suppression(0, iou_thr, max_per_img=limit)(boxes, scores)
    assert kept.tolist() == scores.ravel()[expected].tolist()
    assert class_ids.tolist() == (expected % 3).tolist()


def test_the_cap_follows_crowded_data_unless_the_user_chose_it():
    corners = np.stack(np.meshgrid(range(30), range(20)), -1).reshape(-1, 2) * 10.0
    crowd = np.hstack([corners, corners + 8]), np.full((600, 1), 0.9)
    assert len(Suppression().for_objects(600)(*crowd)[0]) == 600
    assert len(Suppression(max_per_img=200).for_objects(600)(*crowd)[0]) == 600
    assert len(Suppression(max_per_img=50).for_objects(600)(*crowd)[0]) == 50
    assert len(Suppression(fixed_cap=True).for_objects(600)(*crowd)[0]) == 300
    assert Suppression().for_objects(100) == Suppression()


def test_a_vote_by_hand():
    """The third box scores under half of the best, the fourth has another class, the fifth lies apart."""
    xyxy = np.array(
        [[0, 0, 10, 10], [1, 0, 11, 10], [0, 1, 10, 11], [0, 0, 10, 11], [5, 0, 15, 10]], np.float32
    )
    scores = np.array([[0.6, 0], [0.4, 0], [0.29, 0], [0, 0.9], [0.55, 0]], np.float32)
    boxes, kept, _ = Suppression(score_thr=0.5, vote_iou=0.7)(xyxy, scores)
    np.testing.assert_allclose(boxes, [xyxy[3], [0.4, 0, 10.4, 10], xyxy[4]], rtol=1e-6)
    assert kept == pytest.approx([0.9, 0.6, 0.55])


@given(st.integers(0, 999), st.floats(0.001, 0.9))
def test_a_vote_needs_no_more_than_the_backend_leaves_and_ignores_the_threshold(seed, least):
    rng = np.random.default_rng(seed)
    corners = rng.integers(0, 30, (900, 2)) * 20 + rng.random((900, 2))
    xyxy, scores = np.hstack([corners, corners + 10]), rng.random((900, 2)) ** 3
    everything = Suppression(max_per_img=9999, vote_iou=0.7)
    some = Suppression(least, max_per_img=9999, vote_iou=0.7)
    left = scores.max(1) > some.for_backend().score_thr
    (boxes, kept, _), (expected, values, _) = some(xyxy[left], scores[left]), everything(xyxy, scores)
    np.testing.assert_allclose(boxes, expected[values > least])
    assert kept.tolist() == values[values > least].tolist()
