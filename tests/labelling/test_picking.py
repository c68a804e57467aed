import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from labelling.shapes import open_model, scene, street
from mao_yolo.labelling.folder import frame_names, later_frames
from mao_yolo.labelling.footage import Position
from mao_yolo.labelling.picking import Picker, spread


def pick(count, length, draw, expected=None, glance=None):
    picker = Picker(count, length if expected is None else expected, glance)
    positions = map(partial(Position, Path("a.mp4")), range(length))
    picker.look_at((at, draw(at.number)) for at in positions if picker.is_due(at))
    return [at.number for at in picker.picked()]


@given(st.lists(st.floats(0.01, 100), min_size=1, max_size=40), st.integers(1, 45))
def test_spread_takes_as_many_as_were_asked_for(weights, count):
    assert len(set(spread(np.array(weights), count).tolist())) == min(count, len(weights))


def test_spread_by_hand():
    assert spread(np.array([1.0, 1, 1, 50, 1, 1, 1]), 3).tolist() == [1, 3, 5]


def test_near_duplicates_are_dropped_but_a_small_movement_is_new():
    rng = np.random.default_rng(0)

    def draw(number):
        image = scene([("car", (600 + number // 10 * 8, 100, 616 + number // 10 * 8, 116))], (768, 576))
        return image // 2 + np.uint8(number % 10 * 4) + rng.integers(0, 9, image.shape, np.uint8)

    assert pick(100, 30, draw) == [0, 10, 20]


def test_a_copy_of_a_much_earlier_picture_is_dropped():
    assert pick(100, 31, lambda number: scene(street(number % 30))) == list(range(30))


def test_a_rare_class_is_kept_and_empty_frames_are_few():
    detector = open_model("shapes")

    def draw(number):
        image = scene([("car", (number, 8, number + 32, 32))] if number < 30 else [])
        image[40:44, 2 * number :] = 0
        return scene([("person", (2 * number, 50, 2 * number + 16, 90))]) if number in (41, 42) else image

    picked = pick(20, 60, draw, glance=lambda images: list(map(detector, images)))
    assert {41, 42} <= set(picked) and len(picked) == 20
    assert 1 <= sum(number >= 30 for number in picked) - 2 <= 4


def test_an_hour_of_unknown_length_is_picked_evenly_and_in_constant_memory():
    def peak(length):
        tracemalloc.start()
        picked = pick(
            10, length, lambda n: np.random.default_rng(n).integers(0, 256, (64, 96, 3), np.uint8), 0
        )
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most, picked

    (minute, _), (hour, picked) = peak(1800), peak(108_000)
    assert hour < 1.2 * minute
    assert np.histogram(picked, 3, (0, 108_000))[0].min() >= 2


def test_names_are_distinct_and_safe():
    files = ["/a/x/1.jpg", "/a/x/1.png", "/a/y/1.jpg", "/a/ what?.mp4"]
    positions = [Position(Path(file), 7 if file.endswith("4") else None) for file in files]
    assert frame_names(positions) == ["x_1", "x_1_2", "y_1", "what__000007"]


def test_the_end_of_each_video_is_held_out_and_has_objects():
    frames = {f"{video}{n}": Position(Path(video), n) for video in "ab" for n in range(12)}
    assert later_frames(frames, set(frames) - {"b10", "b11"}) == ["a11", "b9", "b10", "b11"]
    assert later_frames(frames, {"a1", "b1"}) == ["b1"] and later_frames(frames, {"a1"}) == []
