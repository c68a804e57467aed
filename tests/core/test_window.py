import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo.core.mapping import Focus, Letterbox
from mao_yolo.core.mapping.window import magnified, trimmed

WARP = Focus((320, 160), aspect=2, across=(0, 0.6, 1), down=(0, 0.1, 0.5, 0.9, 1))
PLACEMENTS = [Letterbox((320, 192)).place((1000, 500)), WARP.place((1000, 500))]


def test_a_trimmed_canvas_is_a_part_of_the_whole_one():
    """With its margin the window is (300, 150, 700, 350), which is (96, 64, 224, 128) on the canvas."""
    image = np.random.default_rng(0).integers(0, 256, (500, 1000, 3), np.uint8)
    part = trimmed(PLACEMENTS[0], (401, 201, 599, 299))
    np.testing.assert_array_equal(part.draw(image), PLACEMENTS[0].draw(image)[64:128, 96:224])


def test_a_fixed_canvas_enlarges_the_window_up_to_twice():
    assert magnified(PLACEMENTS[0], (0, 0, 540, 250)).fitted_wh == (500, 250)
    assert magnified(PLACEMENTS[0], (0, 0, 10, 10)).fitted_wh == (640, 320)
    assert magnified(PLACEMENTS[0], (0, 0, 1000, 500)).fitted_wh == (320, 160)


@pytest.mark.parametrize("spend", [trimmed, magnified])
@given(st.sampled_from(PLACEMENTS), st.integers(0, 900), st.integers(0, 400), st.integers(60, 1000))
def test_all_of_the_window_is_shown_where_its_box_says(spend, whole, left, top, side):
    right, bottom = min(left + side, 1000), min(top + side, 500)
    image, box = np.zeros((500, 1000, 3), np.uint8), np.array([left, top, right, bottom], float)
    image[top:bottom, left:right] = 255
    placement = spend(whole, tuple(box))
    rows, columns = np.nonzero(placement.draw(image)[..., 0] > 127)
    drawn = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
    assert placement.to_canvas(box) == pytest.approx(drawn, abs=1.5)
    assert placement.to_image(placement.to_canvas(box)) == pytest.approx(box, abs=1e-6)
