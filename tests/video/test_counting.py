import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo import Detections, LineCounter, Tracker
from mao_yolo.core.errors import UserError
from mao_yolo.runtime.frames import Frame

UP = 100, 200, 100, 0
"""Looking up the picture, its right is the picture's."""


def boxes(centres, scores=0.9, class_ids=0, track_ids=None):
    centres = np.array(centres, np.float32).reshape(-1, 2)
    scores, class_ids = (np.broadcast_to(each, len(centres)) for each in (scores, class_ids))
    return Detections(np.hstack([centres - 15, centres + 15]), scores, class_ids, ("car", "truck"), track_ids)


def frame(number, source=0, time=None):
    return Frame(
        np.zeros((1, 1, 3), np.uint8), (400, 300), source, number, number / 10 if time is None else time
    )


def directions(path, line=UP):
    counter = LineCounter(line)
    steps = (counter.update(frame(n), boxes(point, track_ids=np.array([1]))) for n, point in enumerate(path))
    return [crossing.direction for step in steps for crossing in step]


def along(*xs, y=50):
    return [(x, y) for x in xs]


@pytest.mark.parametrize(
    ("path", "line", "expected"),
    [
        (along(80, 120), UP, ["forward"]),
        (along(80, 120), (100, 0, 100, 200), ["backward"]),
        ([(50, 120), (50, 80)], (200, 100, 0, 100), ["forward"]),  # looking left, its right is the top
        (along(80, 104, 96, 109, 91, 104, 120), UP, ["forward"]),
        (along(98, 103, 95, 106, 100, 97), UP, []),
        (along(80, 105, 80), UP, []),
        (along(97, 100, 120), UP, ["forward"]),
        (along(80, 120, 80), UP, ["forward", "backward"]),
        (along(80, 120, y=220), UP, []),
        ([(80, 250), (120, 250), (120, 50), (80, 50)], UP, ["backward"]),
        ([(80, 150), (120, 240)], UP, ["forward"]),  # it meets the line at y = 195
        ([(80, 170), (120, 240)], UP, []),  # and here at y = 205
    ],
)
def test_crossings(path, line, expected):
    assert directions(path, line) == expected


@given(st.lists(st.floats(70, 130), max_size=30), st.floats(0, 6.3))
def test_any_way_across_counts_once_more_forward_than_backward(xs, angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    path, line = ((np.reshape(each, (-1, 2)) - 100) @ turn + 150 for each in (along(80, *xs, 120), UP))
    found = directions(path, line)
    assert found == ["forward", "backward"] * (len(found) // 2) + ["forward"]


def test_a_track_of_another_video_is_another_object():
    counter = LineCounter(UP)
    counter.update(frame(5, source=0), boxes((80, 50), track_ids=np.array([1])))
    assert counter.update(frame(6, source=1), boxes((120, 50), track_ids=np.array([1]))) == []
    assert counter.update(frame(0, source=1), boxes((80, 50), track_ids=np.array([1]))) == []


@pytest.mark.parametrize(
    ("interval", "edges", "bins"),
    [(None, [0, 15, 30], {0: 2, 4: 1, 13: 1}), (70, [0, 70, 140], {0: 3, 2: 1})],
)
def test_time_bins(interval, edges, bins):
    counter = LineCounter(UP, interval)
    for track_id, time in enumerate([0.5, 14, 61, 200], 1):
        for step, x in enumerate((80, 120)):
            counter.update(
                frame(2 * track_id + step, time=time + step / 10),
                boxes((x, 50), track_ids=np.array([track_id])),
            )
    timeline = counter.timelines[0]
    assert (timeline.edges[:3], timeline.edges[-1]) == (edges, pytest.approx(200.1, abs=0.01))
    assert {key[0]: count for key, count in timeline.bins.items()} == bins


@pytest.mark.parametrize(
    "line", [(1, 2, 3), (5, 5, 5, 5), (0, 0, 9, 9, 9, 0, 0, 9), "left", (0, 0, np.nan, 4), []]
)
def test_a_bad_line_is_refused(line):
    with pytest.raises(UserError, match="X1,Y1,X2,Y2"):
        LineCounter(line)


def ids(tracker, *steps):
    return [tracker.update(found).track_ids.tolist() for found in steps]


def test_weak_boxes_continue_a_track_and_start_none():
    steps = [
        boxes([(50 + 3 * n, 50), (200, 200)], (score, 0.3))
        for n, score in enumerate((0.9, 0.9, 0.2, 0.2, 0.9))
    ]
    assert ids(Tracker(10), *steps) == [[], [1], [1], [1], [1]]


@pytest.mark.parametrize(("rate", "again"), [(30, 1), (10, 2)])
def test_a_lost_track_is_kept_for_a_time_and_not_for_a_number_of_frames(rate, again):
    seen, gone = boxes((50, 50)), boxes([])
    assert ids(Tracker(rate), seen, seen, *[gone] * 30, seen, seen)[-1] == [again]


def test_tracks_outlast_dropped_frames():
    tracker = Tracker(30)
    assert [tracker.update(boxes((50 + n, 50)), 2.0 * n).track_ids.tolist() for n in range(4)] == [
        [],
        [1],
        [1],
        [1],
    ]


def test_a_van_is_one_track_of_its_likeliest_class():
    tracker, both = Tracker(10), boxes([(50, 50), (51, 50)], (0.8, 0.7), (0, 1))
    steps = [tracker.update(found) for found in (both, both, both, boxes((52, 50), 0.9, 1), both)]
    assert [(found.labels, found.track_ids.tolist()) for found in steps[1:]] == [(["car"], [1])] * 4
