import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import GREY, Focus, Letterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.data.canvas import canvas_for_objects
from mao_yolo.data.focus import FocusFit

# The middle half of the height gets 80 % of the canvas, and the left half of the width 75 %.
WARPED = Focus((200, 100), 2.0, aspect=2.0, across=(0, 0.75, 1), down=(0, 0.1, 0.5, 0.9, 1))
knots = st.lists(st.floats(0.05, 5), min_size=1, max_size=64).map(
    lambda steps: tuple((sums := np.cumsum([0, *steps])) / sums[-1])
)
sizes = st.tuples(st.integers(8, 4000), st.integers(8, 4000))


def frames(count, place, size_wh=(1200, 400), seed=0):
    rng = np.random.default_rng(seed)
    made = []
    for number in range(count):
        wh = size_wh(rng) if callable(size_wh) else size_wh
        corners = place(rng) * np.subtract(wh, 20)
        boxes = np.hstack([corners, corners + 20])
        made.append(Annotation(str(number), None, wh, boxes, np.zeros(len(boxes), int), ("a",) * len(boxes)))
    return made


def on_the_horizon(rng):
    return np.column_stack([rng.random(4), rng.normal(0.5, 0.02, 4)])


def test_a_box_is_warped_as_by_hand():
    box = np.array([[100.0, 50, 600, 200]])
    np.testing.assert_allclose(WARPED.place((800, 400)).to_canvas(box), [[37.5, 5, 175, 50]])
    np.testing.assert_allclose(WARPED.place((800, 400)).finest_wh, [300, 160])


@given(knots, knots, sizes, sizes, st.booleans(), st.integers(0, 99))
def test_boxes_come_back_to_a_hundredth_of_a_pixel(across, down, image_wh, canvas_wh, own_camera, seed):
    aspect = image_wh[0] / image_wh[1] * (1 if own_camera else 3)
    placement = Focus(canvas_wh, 1.5, aspect=aspect, across=across, down=down).place(image_wh)
    boxes = np.sort(np.random.default_rng(seed).random((5, 2, 2)) * image_wh, 1).reshape(5, 4)
    np.testing.assert_allclose(placement.to_image(placement.to_canvas(boxes)), boxes, atol=0.01)


@given(knots, knots, st.sampled_from([(1242, 375), (333, 100), (2001, 604)]), st.integers(0, 99))
def test_pixels_land_where_their_box_does(across, down, image_wh, seed):
    placement = Focus((320, 96), aspect=3.31, across=across, down=down).place(image_wh)
    edges = np.random.default_rng(seed).uniform([40, 12, 200, 60], [120, 36, 280, 84])
    left, top, right, bottom = box = placement.to_image(edges).round().astype(int)
    image = np.zeros((image_wh[1], image_wh[0], 3), np.uint8)
    image[top:bottom, left:right] = 200
    rows, columns = np.nonzero(placement.draw(image)[..., 0] > 100)
    drawn = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
    # An edge is blurred over one pixel of the image, which can be several of the canvas.
    blur = np.abs(placement.to_canvas(box + 0.5) - placement.to_canvas(box - 0.5))
    assert (np.abs(drawn - placement.to_canvas(box)) <= 1 + blur).all()


@pytest.mark.parametrize("axis", [0, 1])
def test_no_line_is_skipped_where_it_shrinks(axis):
    """A line one pixel thick leaves a trace wherever it lies. Plain bilinear sampling misses most."""
    mapping = Focus((40, 20), aspect=2.0, across=WARPED.across, down=WARPED.down)
    for place in range(300):
        image = np.zeros((300, 600, 3), np.uint8)
        np.moveaxis(image, axis, 0)[place * (axis + 1)] = 255
        assert mapping.draw(image).max() > 0, place


def test_fine_stripes_turn_grey_where_it_shrinks_and_stay_where_it_magnifies():
    image = np.zeros((160, 320, 3), np.uint8)
    image[::2] = 200
    canvas = WARPED.draw(image)[:, 50, 0]
    assert np.abs(canvas[:9] - 100.0).max() <= 1
    assert canvas[12:88].tolist() == [200, 0] * 38


def test_on_a_fixed_canvas_another_shape_is_letterboxed_with_the_typical_stretch():
    canvas = WARPED.draw(np.zeros((100, 100, 3), np.uint8))
    assert canvas[50, :, 0].tolist() == [GREY] * 75 + [0] * 50 + [GREY] * 75
    assert WARPED.place((100, 100)).to_canvas(np.array([[0.0, 0, 50, 50]])).tolist() == [[75, 0, 100, 50]]


def test_on_a_free_canvas_another_shape_keeps_the_size_of_the_cameras_objects():
    """The slopes 1.5 and 0.5, weighted by their squares, have a mean of 1.4; and 1.4 x 320 is 448."""
    focus = Focus((320, 96), aspect=3.5, across=WARPED.across, down=(0, 1))
    assert focus.even((1400, 400)).canvas_wh == focus.even((1400, 400)).fitted_wh == (448, 128)
    assert (focus.place((1600, 900)).canvas_wh, focus.place((1600, 900)).fitted_wh) == (
        (448, 256),
        (448, 252),
    )
    higher = Focus((320, 256), aspect=3.5, across=focus.across, down=(0, 1))
    assert higher.even((1400, 400)).canvas_wh == (640, 192)  # the root of 448 x 896, for their area
    assert focus.resized((320, 96)).place((1600, 900)).canvas_wh == (320, 96)


def test_an_aim_moves_the_magnified_band():
    focus = Focus((64, 64), aspect=1, across=(0, 0.5, 1), down=(0, 0.1, 0.2, 0.8, 0.9, 1))
    assert focus.aimed((0.25, 0.25)).down == pytest.approx((0, 0.1, 0.2, 0.3, 0.9, 1))
    assert focus.aimed((0.25, 0.25)).across == focus.across


@pytest.mark.parametrize("image_wh", [(800, 400), (100, 100)])
def test_a_placement_can_be_sent_to_another_process(image_wh):
    placement, box = WARPED.place(image_wh), np.array([[10.0, 20, 60, 90]])
    sent = pickle.loads(pickle.dumps(placement))
    assert sent == placement
    assert sent.to_canvas(box).tolist() == placement.to_canvas(box).tolist()


def test_a_card_keeps_it():
    card = ModelCard("a", ("a",), WARPED, Suppression(), DataSource())
    stored = json.loads(json.dumps(card.to_dict()))
    assert ModelCard.from_dict(stored) == card
    stored["mapping"]["down"] = [0, 0.6, 0.5, 1]
    with pytest.raises(ValueError, match="must rise"):
        ModelCard.from_dict(stored)


def test_it_magnifies_where_the_objects_are_and_leaves_no_part_blind():
    mapping, _ = FocusFit(strength=2, floor=0.25)(frames(50, on_the_horizon), (384, 128))
    down, across = (np.diff(each) * 64 for each in (mapping.down, mapping.across))
    assert down.argmax() in (31, 32)
    assert down.min() == pytest.approx(0.25, abs=0.001)
    assert mapping.stretch > 3 > across.max()


@pytest.mark.parametrize(
    ("annotations", "why"),
    [
        (frames(200, lambda rng: rng.random((4, 2))), "all over"),
        (frames(3, lambda rng: rng.random((2, 2))), "all over"),
        (frames(1, lambda rng: rng.random((1, 2))), "all over"),
        (frames(50, on_the_horizon, lambda rng: (500, int(rng.integers(300, 700)))), "differ in shape"),
    ],
)
def test_without_a_pattern_it_is_the_letterbox(annotations, why):
    mapping, verdict = FocusFit()(annotations, (384, 128))
    assert mapping == Letterbox((384, 128))
    assert why in verdict


@pytest.mark.parametrize(("folder", "focused"), [("kitti", True), ("voc", False), ("bccd", False)])
def test_real_data(real_data, folder, focused):
    from mao_yolo.data import open_dataset

    dataset = open_dataset(real_data / folder)
    mapping, _ = FocusFit()(dataset.split(dataset.train_split).annotations, (384, 128))
    assert isinstance(mapping, Focus) == focused


@pytest.mark.parametrize(
    ("image_wh", "detail", "canvas_wh"),
    [((1200, 400), 1, (832, 288)), ((1200, 400), 2, (1664, 544)), ((600, 200), 1, (448, 160))],
)
def test_the_canvas_follows_from_the_labels_sizes(image_wh, detail, canvas_wh):
    """20x20 pixels become 13.9x14.4 at 832x288. In the smaller images, the least canvas is enough."""
    annotations = frames(200, lambda rng: rng.random((4, 2)), image_wh)
    assert FocusFit(detail=detail)(annotations, (576, 192), 32)[0] == Letterbox(canvas_wh)


def test_a_rare_small_class_counts_as_much_as_a_frequent_large_one():
    boxes = np.array([[0.0, 0, 20, 60], *[[0, 0, 1200, 400]] * 50])
    frame = Annotation("0", None, (1200, 400), boxes, np.arange(51).clip(max=1), ("a", *"b" * 50))
    assert canvas_for_objects(Letterbox((576, 192)), [frame], 1 / 3, 1, 32) == (608, 192)


def test_a_floor_of_nothing_is_refused():
    with pytest.raises(UserError, match=r"focus\.floor"):
        FocusFit(floor=0)
