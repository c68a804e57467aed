import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mao_yolo import Detections, Detector
from mao_yolo.core.boxes import iou
from mao_yolo.core.errors import UserError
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
    found = Tiling((100, 100))(painted(boxes), lambda crops: see(crops, 400 if whole_image_is_seen else 100))
    assert sorted(found.boxes.tolist()) == boxes


@given(st.integers(0, 999), st.sampled_from([64, 100, 170]), st.sampled_from([0.1, 0.25, 0.5]))
def test_scattered_objects_come_out_once_and_whole(seed, side, overlap):
    cells = np.stack(np.meshgrid(range(0, 400, 80), range(0, 300, 75)), -1).reshape(-1, 2)
    rng = np.random.default_rng(seed)
    boxes = np.hstack([cells + rng.integers(0, 35, cells.shape), cells + rng.integers(40, 75, cells.shape)])
    found = Tiling((side, side), overlap)(painted(boxes), lambda crops: see(crops, side))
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
