import numpy as np
import pytest

from mao_yolo.core import fonts
from mao_yolo.core.detections import Detections
from mao_yolo.core.drawing import colour_of, draw_boxes, grid

BOX = np.array([[100.0, 100, 110, 120]])


def blank(height=200, width=300):
    return np.full((height, width, 3), 90, np.uint8)


def test_nothing_drawn_gives_a_copy():
    image = blank()
    drawn = Detections.empty(("Car",)).draw(image)
    assert drawn is not image
    np.testing.assert_array_equal(drawn, image)


def test_an_outline_lies_just_outside_its_box():
    image, expected = blank(), blank()
    expected[99:121, 99:111], expected[100:120, 100:110] = colour_of(1), 90
    np.testing.assert_array_equal(draw_boxes(image, BOX, None, [1]), expected)
    assert (image == 90).all()


def test_texts_hide_none_of_a_crowd_of_small_objects():
    boxes = np.array([[x, y, x + 8, y + 12] for x in (100, 114, 128) for y in (84, 100)])
    drawn = draw_boxes(blank(), boxes, ["Person 0.91"] * 6, [0] * 6)
    for left, top, right, bottom in boxes:
        assert (drawn[top:bottom, left:right] == 90).all(-1).mean() > 0.7  # a leader line may cross
    text = draw_boxes(blank(), BOX, ["Person 0.91"], [0]) != draw_boxes(blank(), BOX, None, [0])
    assert (drawn != draw_boxes(blank(), boxes, None, [0] * 6)).sum() > 5.8 * text.sum()


@pytest.mark.parametrize("box", [(0, 0, 10, 10), (290, 190, 300, 200), (0, 0, 300, 200), (-50, -50, 9, 9)])
def test_a_text_stays_whole_at_the_edge(box):
    def ink(boxes):
        return (draw_boxes(blank(), np.array(boxes), ["Pedestrian 0.50"], [2]) < 60).all(-1).sum()

    assert ink([box]) == ink(BOX) > 20


def test_an_image_smaller_than_its_text_keeps_its_size():
    assert draw_boxes(blank(5, 7), np.array([[1, 1, 4, 4]]), ["Pedestrian"], [0]).shape == (5, 7, 3)


@pytest.mark.parametrize("pair", [("行人", "车辆"), ("Пешеход", "Автобус"), ("Πεζός", "Ποδήλ"), ("é", "ü")])
def test_names_in_any_script_are_told_apart(pair):
    first, second = (draw_boxes(blank(), BOX, [name], [0]) for name in pair)
    assert (first != second).any()


def test_a_character_that_no_font_has_is_spelled_with_a_warning(caplog):
    fonts._warn_once.cache_clear()
    assert fonts.legible("Пешеход\n\U000e0fff") == "Пешеход [E0FFF]"
    assert "fonts-noto" in caplog.text


def test_a_grid_holds_each_image_unscaled_under_its_caption():
    images = [np.full((20 + n, 60 + n, 3), (n, 200, 0), np.uint8) for n in range(3)]
    plain, captioned = grid(images, 2), grid(images, 2, ["a", "b", "c"])
    corners = []
    for image in images:
        pixels = np.argwhere((captioned == image[0, 0]).all(-1))
        assert len(pixels) == image.shape[0] * image.shape[1]
        corners.append(pixels[0])
    assert corners[0][0] == corners[1][0] < corners[2][0]
    assert corners[0][1] == corners[2][1] < corners[1][1]
    assert (captioned > 200).all(-1).any()
    assert not (plain > 200).all(-1).any()
