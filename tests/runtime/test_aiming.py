"""A camera that moves, with a network that finds white squares."""

from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np
import pytest

from mao_yolo import Detector
from mao_yolo.core.annotations import Annotation
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.suppression import Suppression
from mao_yolo.data.focus import FocusFit
from mao_yolo.data.view import with_view
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.frames import Frame


def road(seed, down=0, objects=3):
    """Sky, a rough band and road, with squares in the band; and their boxes."""
    rng, horizon = np.random.default_rng(seed), 96 + down
    image = np.full((192, 384, 3), 90, np.uint8)
    image[:horizon] = (200, 150, 100)
    image[horizon - 14 : horizon + 14] = rng.integers(0, 140, (28, 384, 1))
    corners = np.column_stack(
        [rng.integers(0, 110, 3) + np.arange(3) * 128, rng.integers(-9, -3, 3) + horizon]
    )
    boxes = np.hstack([corners, corners + 12])[:objects]
    for left, top, right, bottom in boxes:
        image[top:bottom, left:right] = 255
    return image, boxes.astype(float)


class Squares(Backend):
    name, threads = "squares", 2

    def __init__(self, mapping):
        self.card = ModelCard("squares", ("square",), mapping, Suppression(), DataSource())

    def run(self, canvas, suppression):
        xywh = cv2.connectedComponentsWithStats(np.uint8(canvas.min(2) > 200))[2][1:, :4]
        boxes = np.float32(np.hstack([xywh[:, :2], xywh[:, :2] + xywh[:, 2:]]))
        boxes = boxes if suppression.score_thr < 0.5 else boxes[:0]
        return boxes, np.full((len(boxes), 1), 0.5, np.float32)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("road")
    for seed in range(20):
        cv2.imwrite(str(folder / f"{seed}.png"), road(seed)[0])
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def focus(files):
    labels = [Annotation("", None, (384, 192), road(i)[1], np.zeros(3, int), ("a",) * 3) for i in range(20)]
    return with_view(FocusFit()(labels, (256, 64))[0], files)


def ways(results):
    return [(way, len(list(same))) for way, same in groupby(found.view for _, found in results)]


@pytest.mark.parametrize(
    ("down", "way"), [(0, "focus"), (12, "focus"), (-12, "focus"), (36, "even"), (-36, "even"), (70, "even")]
)
def test_a_single_image_goes_by_its_own_pixels(focus, down, way):
    image, boxes = road(99, down)
    found = Detector(Squares(focus))(image)
    assert found.view == found[:1].view == way
    np.testing.assert_allclose(np.sort(found.boxes, 0), np.sort(boxes, 0), atol=3)


def test_another_scene_of_the_same_shape_is_not_the_view(focus):
    noise = np.random.default_rng(0).integers(0, 200, (20, 192, 384, 3), np.uint8)
    assert {Detector(Squares(focus))(image).view for image in (*noise, noise[0] * 0)} == {"even"}


def test_a_camera_whose_horizon_lies_anywhere_raises_few_false_alarms(focus, tmp_path):
    for seed in range(60):
        cv2.imwrite(str(tmp_path / f"{seed}.png"), road(seed, 2 * seed - 60)[0])
    detector = Detector(Squares(with_view(focus, sorted(tmp_path.iterdir()))))
    assert [detector(road(99, down)[0]).view for down in range(-50, 50, 5)].count("even") <= 2


@pytest.mark.parametrize("score", [0.25, 0.9])
@pytest.mark.parametrize("read_ahead", [True, False])
def test_a_stream_is_aimed_anew_whatever_the_score_and_comes_home(focus, score, read_ahead):
    frames = [road(seed, down)[0] for down in (0, 48, 0) for seed in range(70)]
    detector = Detector(Squares(focus), score=score)
    results = list(detector.detect_all(frames, detector.suppression, read_ahead))
    (_, home), (_, even), (way, _), *_ = ways(results)
    assert 70 <= home < 80 and 24 <= even < 30 and way == "re-aimed"
    assert [found.view for _, found in results[110:126]].count("even") == 1
    assert ways(results[150:]) == [("focus", 60)]
    assert {len(found) for _, found in results[80:140]} == {3 if score < 0.5 else 0}
    if score < 0.5:  # on the old aim, a canvas row would be eight of the frame's
        np.testing.assert_allclose(
            results[120][1].boxes[:, 1::2].mean(0), road(50, 48)[1][:, 1::2].mean(0), atol=1
        )


def test_without_objects_a_moved_camera_stays_on_the_even_canvas(focus):
    assert ways(Detector(Squares(focus)).stream(road(seed, 48, 0)[0] for seed in range(60))) == [("even", 60)]


def test_files_and_other_videos_inherit_no_aim(focus, tmp_path):
    detector, moved = Detector(Squares(focus)), [Frame.of(road(seed, 48)[0]) for seed in range(40)]
    videos = [
        replace(each, source=tmp_path / name, number=i) for name in "ab" for i, each in enumerate(moved)
    ]
    assert [found.view for _, found in detector.stream(videos)][38:42] == ["re-aimed"] * 2 + ["even"] * 2
    for number, frame in enumerate(moved):
        cv2.imwrite(str(tmp_path / f"{number}.png"), frame.pixels)
    assert ways(detector.stream(tmp_path)) == [("even", 40)]
