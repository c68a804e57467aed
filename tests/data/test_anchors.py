import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.folders import SIZE, kitti, make
from mao_yolo.core.anchors import USUAL_ANCHORS
from mao_yolo.core.mapping import Letterbox
from mao_yolo.data import open_dataset
from mao_yolo.data.anchors import Coverage, choose_anchors, coverage
from mao_yolo.data.canvas import canvas_box_sizes, canvas_for

STOCK = np.array([USUAL_ANCHORS[stride] for stride in (8, 16, 32)], float)


def test_coverage_by_hand():
    anchors = np.array([[[10, 10]], [[100, 100]]])
    assert coverage(np.zeros((0, 2)), anchors) == Coverage(1, (1, 1))
    wh = np.array([[10, 10], [30, 30], [40, 40], [10, 100], [0, 5]], float)  # a ratio of just 4 is too much
    assert coverage(wh, anchors) == Coverage(0.6, (0.4, 0.4))


def test_tiny_boxes_that_are_covered_keep_the_anchors():
    wh = np.tile([6.0, 14.0], (200, 1))
    assert coverage(wh, STOCK) == Coverage(1, (1, 0, 0))
    assert choose_anchors(wh, STOCK, 0) is STOCK


@pytest.mark.parametrize(
    "wh", [np.zeros((0, 2)), np.tile([3.0, 300.0], (8, 1)), np.tile([1.0, 1.0], (50, 1))]
)
def test_too_few_learnable_boxes_keep_the_anchors(wh):
    assert choose_anchors(wh, STOCK, 0) is STOCK


@pytest.mark.parametrize("spread", [0, 0.4])
def test_poles_get_new_anchors(spread):
    wh = np.array([4, 200]) * np.exp(np.random.default_rng(0).normal(0, spread, (300, 2)))
    anchors = choose_anchors(wh, STOCK, 0)
    assert coverage(wh, STOCK).overall < 0.5
    assert coverage(wh, anchors).overall == 1
    assert (np.diff(anchors.prod(axis=2).ravel()) >= 0).all()
    np.testing.assert_array_equal(choose_anchors(wh, STOCK, 0), anchors)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(0.1, 600), st.floats(0.1, 600)), min_size=9, max_size=40))
def test_anchors_change_only_for_the_better(sizes):
    wh = np.array(sizes)
    anchors = choose_anchors(wh, STOCK, 0)
    assert anchors is STOCK or coverage(wh, anchors).overall > coverage(wh, STOCK).overall


@pytest.mark.parametrize(
    ("sizes", "canvas"),
    [
        ([], (640, 640)),
        ([(1242, 375), (1224, 370), (1238, 374)], (640, 192)),
        ([(375, 1242)], (192, 640)),
        ([(500, 375)] * 4 + [(375, 500)], (640, 640)),
        ([(640, 480)] * 50 + [(480, 640)], (640, 480)),
        ([(10000, 10)], (640, 32)),
    ],
)
def test_the_canvas_follows_the_images(sizes, canvas):
    assert canvas_for(sizes, 640) == canvas


def test_box_sizes_on_the_canvas(tmp_path):
    split = open_dataset(make(tmp_path, {"a.txt": kitti("Car", "DontCare"), "a.png": SIZE})).split("all")
    assert canvas_box_sizes(split, Letterbox((200, 200))).tolist() == [[40, 32]]
