import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo.core.boxes import iou, per_corner
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import GREY, Letterbox
from mao_yolo.core.resampling import resize

sizes = st.tuples(st.integers(1, 3000), st.integers(1, 3000))


def test_iou_by_hand():
    boxes = np.array([[0.0, 0, 2, 2], [1, 1, 3, 3], [5, 5, 5, 5]])
    np.testing.assert_allclose(iou(boxes[:, None], boxes), [[1, 1 / 7, 0], [1 / 7, 1, 0], [0, 0, 0]])


def test_a_wide_image_is_centred_between_grey_bars():
    mapping = Letterbox((64, 64))
    canvas = mapping.draw(np.zeros((40, 128, 3), np.uint8))
    assert canvas[:, 0, 0].tolist() == [GREY] * 22 + [0] * 20 + [GREY] * 22
    assert mapping.place((128, 40)).to_canvas(np.array([[0.0, 0, 128, 20]])).tolist() == [[0, 22, 64, 32]]


@given(sizes, sizes, st.integers(0, 99))
def test_boxes_come_back_from_the_canvas(image_wh, canvas_wh, seed):
    boxes = np.sort(np.random.default_rng(seed).random((5, 2, 2)) * image_wh, 1).reshape(5, 4)
    placement = Letterbox(canvas_wh).place(image_wh)
    np.testing.assert_allclose(placement.to_image(placement.to_canvas(boxes)), boxes, atol=1e-6)


@pytest.mark.parametrize("image_wh", [(1242, 375), (1241, 376), (375, 1242), (99, 61), (4001, 3001)])
def test_pixels_land_where_their_box_does(image_wh):
    box = (np.array([0.3, 0.4, 0.6, 0.8]) * per_corner(image_wh)).round()
    left, top, right, bottom = box.astype(int)
    image = np.full((image_wh[1], image_wh[0], 3), GREY, np.uint8)
    image[top:bottom, left:right] = GREY + 100
    placement = Letterbox((640, 192)).place(image_wh)
    rows, columns = np.nonzero(placement.draw(image)[..., 0] > GREY + 50)
    drawn = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
    np.testing.assert_allclose(drawn, placement.to_canvas(box), atol=0.75)


def test_shrinking_a_lot_does_not_alias():
    stripes = np.zeros((800, 800, 3), np.uint8)
    stripes[:, ::8] = 240
    assert np.ptp(resize(stripes, (100, 100))) <= 1
    assert resize(stripes, (100, 100)).mean() == pytest.approx(30, abs=1)


def test_a_detection_in_the_padding_is_not_reported():
    found = Detections(
        np.array([[0.0, 0, 9, 9], [0, 20, 9, 30]]), np.array([0.9, 0.8]), np.array([0, 0]), ("a",)
    )
    assert Letterbox((64, 64)).place((128, 40)).restore(found).boxes.tolist() == [[0, 0, 18, 16]]
