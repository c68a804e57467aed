from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo import Detections, Detector, api
from mao_yolo.core.boxes import iou
from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.tiling import Tiling, merge


def see(crops, largest=10**6):
    """A perfect detector of grey values, which is blind in images wider than `largest`."""
    for crop in crops:
        values = np.unique(crop[crop > 0]) if crop.shape[1] <= largest else []
        boxes = np.array([cv2.boundingRect((crop == v).astype(np.uint8)) for v in values], float).reshape(
            -1, 4
        )
        boxes[:, 2:] += boxes[:, :2]
        yield Detections(boxes, np.full(len(boxes), 0.9), np.zeros(len(boxes), int), ("thing",))


def painted(boxes, size_wh=(400, 300)):
    image = np.zeros(size_wh[::-1], np.uint8)
    for value, (left, top, right, bottom) in enumerate(boxes, 1):
        image[top:bottom, left:right] = value
    return image


def test_tiles_by_hand():
    tiles = [[0, 0, 100, 80], [75, 0, 175, 80], [150, 0, 250, 80], [0, 0, 250, 80]]
    assert Tiling((100, 100)).views((250, 80)).tolist() == tiles
    assert Tiling((100, 100)).views((90, 80)).tolist() == [[0, 0, 90, 80]]


@pytest.mark.parametrize("whole_image_is_seen", [True, False])
@pytest.mark.parametrize(
    "boxes",
    [
        [],
        [[80, 10, 95, 30]],  # whole in two tiles
        [[90, 10, 110, 30]],  # cut in one
        [[60, 55, 120, 115]],  # cut in four
        [[20, 120, 390, 140]],  # longer than any tile
        [[82, 10, 90, 40], [90, 10, 98, 40], [98, 10, 106, 40]],  # side by side on a seam
        [[0, 0, 12, 12], [385, 280, 400, 300]],  # the image's edges are no seams
    ],
)
def test_each_object_comes_out_once_and_whole(boxes, whole_image_is_seen):
    found = Tiling((100, 100))(
        painted(boxes), lambda crops, _: see(crops, 400 if whole_image_is_seen else 100), Suppression()
    )
    assert sorted(found.boxes.tolist()) == boxes


@given(st.integers(0, 999), st.sampled_from([64, 100, 170]), st.sampled_from([0.1, 0.25, 0.5]))
def test_scattered_objects_come_out_once_and_whole(seed, side, overlap):
    cells = np.stack(np.meshgrid(range(0, 400, 80), range(0, 300, 75)), -1).reshape(-1, 2)
    rng = np.random.default_rng(seed)
    boxes = np.hstack([cells + rng.integers(0, 35, cells.shape), cells + rng.integers(40, 75, cells.shape)])
    found = Tiling((side, side), overlap)(painted(boxes), lambda crops, _: see(crops, side), Suppression())
    assert sorted(found.boxes.tolist()) == sorted(boxes.tolist())


def test_the_best_copy_stays_and_classes_stay_apart():
    def view(*rows):
        table = np.array(rows, float).reshape(-1, 6)
        return Detections(table[:, :4], table[:, 4], table[:, 5].astype(int), ("a", "b"))

    views = Tiling((100, 100)).views((175, 100))
    found = merge(
        views, [view([80, 9, 95, 30, 0.6, 0]), view([6, 9, 20, 30, 0.8, 0], [5, 9, 20, 30, 0.7, 1]), view()]
    )
    assert (found.boxes.tolist(), found.labels) == ([[81, 9, 95, 30], [80, 9, 95, 30]], ["a", "b"])


def test_a_confident_piece_that_stops_short_of_the_seam_yields_to_the_whole():
    def view(box, score):
        return Detections(np.array([box], float), np.array([score]), np.array([0]), ("a",))

    views = Tiling((100, 100)).views((175, 100))
    found = merge(views, [view([50, 9, 96, 30], 0.9), Detections.empty(("a",)), view([50, 9, 140, 30], 0.5)])
    assert found.boxes.tolist() == [[50, 9, 140, 30]]


def test_limits():
    with pytest.raises(UserError, match="overlap by 0 to"):
        Tiling((100, 100), 25)
    with pytest.raises(UserError, match="the limit is 10,000"):
        Tiling((32, 32)).views((15_000, 15_000))


def test_tiles_find_what_shrinking_loses(model, reference, images):
    """A scene on a large sheet, where one tile falls exactly on it."""
    sheet, expected = np.full((96 * 5, 192 * 5, 3), 114, np.uint8), reference(images[0])
    sheet[192:288, 384:576] = cv2.imread(str(images[0]))
    boxes = expected.boxes + np.array([384, 192, 384, 192])

    def found_by(detector):
        return (iou(boxes[:, None], detector(sheet).boxes) > 0.5).any(1).mean()

    assert found_by(Detector(model, tile=(192, 96), overlap=0)) == 1
    assert found_by(Detector(model)) < 0.5


def one(box, score):
    return Detections(np.array([box], float), np.array([score]), np.array([0]), ("a",))


def test_a_faint_box_neither_deletes_nor_reshapes_a_confident_one():
    views, nothing = Tiling((100, 100)).views((175, 100)), Detections.empty(("a",))
    found = merge(views, [one([50, 9, 100, 30], 0.9), nothing, one([50, 5, 170, 40], 0.002)])
    assert (found.boxes.tolist(), found.scores.tolist()) == ([[50, 9, 100, 30]], [0.9])


@pytest.mark.parametrize("score", [0.25, 0.4, 0.5])
def test_a_long_car_is_one_box_at_any_threshold(score):
    pieces = [one([40, 9, 100, 30], 0.9), one([0, 9, 100, 30], 0.3), one([0, 9, 60, 30], 0.6)]
    views = [*pieces, Detections.empty(("a",))]

    def detect(crops, suppression):
        return [each[each.scores > suppression.score_thr] for each in views]

    found = Tiling((100, 100))(np.zeros((100, 250), np.uint8), detect, Suppression(score))
    assert (found.boxes.tolist(), found.scores.tolist()) == ([[40, 9, 210, 30]], [0.9])


def assert_only_fewer(high, low, score):
    left = low[low.scores > score]
    assert (high.labels, high.scores.tolist()) == (left.labels, left.scores.tolist())
    np.testing.assert_allclose(high.boxes, left.boxes, atol=1e-3)


@given(st.integers(0, 9999), st.sampled_from([0, 0.001, 0.1]), st.floats(0.1, 0.9), st.sampled_from([6, 300]))
def test_raising_the_threshold_only_removes_merged_boxes(seed, low, high, cap):
    """Each view sees a few jittered copies of its part of each object, with any score."""
    rng, tiling = np.random.default_rng(seed), Tiling((100, 100))
    corners = rng.uniform(0, 200, (8, 2))
    objects = np.hstack([corners, corners + rng.uniform(15, 120, (8, 2))]).repeat(3, 0)
    candidates = []
    for view in tiling.views((300, 250)):
        origin, end = np.tile(view[:2], 2), np.tile(view[2:], 2)
        boxes = (objects + rng.normal(0, 3, objects.shape)).clip(origin, end) - origin
        boxes = boxes[(boxes[:, 2:] > boxes[:, :2]).all(1)]
        candidates.append((boxes, rng.random((len(boxes), 2)) ** 3))

    def detect(crops, suppression):
        return [Detections(*suppression(*each), ("a", "b")) for each in candidates]

    image = np.zeros((250, 300), np.uint8)
    found = [tiling(image, detect, Suppression(score, max_per_img=cap)) for score in (high, low)]
    assert_only_fewer(*found, high)


@pytest.mark.parametrize("kind", ["whole", "tiles", "voting"])
@given(score=st.floats(0.002, 0.9))
def test_raising_a_models_threshold_only_removes_boxes(kind, score, thresholded):
    detect, everything = thresholded[kind]
    assert len(everything) > 10
    assert_only_fewer(detect(score), everything, score)


@pytest.fixture(scope="module")
def thresholded(model, images):
    sheet = np.vstack([cv2.imread(str(image)) for image in images[:2]])
    voting = Detector(model)
    voting.suppression = replace(voting.suppression, vote_iou=0.7)
    detectors = {
        "whole": Detector(model),
        "tiles": Detector(model, tile=(128, 64)),
        "voting": voting,
    }

    def at_any_score(detector):
        return lambda score: detector(sheet, replace(detector.suppression, score_thr=score))

    return {kind: (detect := at_any_score(each), detect(0.001)) for kind, each in detectors.items()}


def test_tiles_in_the_commands(model, data, reference, images, cli):
    """Tiles of the training images' size, on a sheet of four such images and at the scoring threshold."""
    scenes = [cv2.imread(str(image)) for image in images[:4]]
    cv2.imwrite("sheet.png", np.vstack([np.hstack(scenes[:2]), np.hstack(scenes[2:])]))
    (tiled,) = cli("predict", model, "sheet.png", "--tile", "192x96", "--overlap", 0)["results"]
    last = reference(images[3])[:2].boxes + np.array([192, 96, 192, 96])
    assert (iou(last[:, None], np.array(tiled["boxes"])).max(1) > 0.9).all()

    words = "test", model, "--data", data
    whole = cli(*words)["mAP50"]
    assert cli(*words, "--tile", "192x96")["mAP50"] == pytest.approx(whole)
    assert whole - 0.15 < cli(*words, "--tile", "160x96")["mAP50"] != whole


def test_an_image_above_the_tile_limit_ends_no_folder(model, images):
    cv2.imwrite("a.png", np.zeros((3000, 3000), np.uint8))
    Path("b.jpg").write_bytes(images[0].read_bytes())
    prediction = api.predict(model, ".", tile=32)
    assert [result.source.name for result in prediction.results] == ["b.jpg"]
    assert "a.png: A 3000x3000 image makes" in str(prediction.problems[0])
    assert [frame.source.name for frame, _ in Detector(model, tile=32).stream(".")] == ["b.jpg"]
