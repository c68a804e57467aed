import numpy as np
import pytest

from labelling.shapes import CLASSES, open_model, scene
from mao_yolo import Detector
from mao_yolo.core.class_choice import parse_classes
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import ShapedLetterbox
from mao_yolo.labelling.fusion import doubt, fuse, labels_of
from mao_yolo.labelling.teacher import Teacher


def found(*rows):
    table = np.array(rows, float).reshape(-1, 6)
    return Detections(table[:, :4], table[:, 4], table[:, 5].astype(int), ("a", "b"))


def teacher(own: Detector):
    return Teacher(own, lambda size: open_model("shapes", size=size), parse_classes(CLASSES, CLASSES))


def test_boxes_are_averaged_by_score_and_scores_over_all_views():
    first = found((0, 0, 10, 10, 0.9, 0), (0, 0, 10, 10, 0.3, 1))
    fused = fuse([first, found((2, 0, 10, 10, 0.3, 0)), found()])
    np.testing.assert_allclose(fused.boxes, [[0.5, 0, 10, 10], [0, 0, 10, 10]])
    np.testing.assert_allclose(fused.scores, [0.4, 0.1])
    assert fused.labels == ["a", "b"] and len(fuse([found(), found()])) == 0


def test_parts_and_second_names_of_an_object_are_no_labels():
    labels = labels_of(
        found(
            (0, 0, 40, 40, 0.9, 0),
            (0, 0, 40, 41, 0.5, 1),  # the same object under another name
            (30, 30, 40, 40, 0.45, 0),  # a second one in front of it
            (0, 0, 10, 10, 0.35, 0),  # a part of it
            (50, 0, 70, 20, 0.2, 0),
            (55, 0, 75, 20, 0.15, 0),  # the same doubtful region
            (90, 0, 99, 20, 0.05, 0),
        )
    )
    assert labels.scores.tolist() == [0.9, 0.45, 0.2]
    assert doubt(labels) == pytest.approx(0 + 0.5 + 2 / 3)


@pytest.mark.parametrize(
    ("image", "canvases"),
    [
        ((1242, 375), [(640, 192), (960, 288), (1280, 384)]),
        ((768, 576), [(480, 384), (640, 480), (960, 736)]),
    ],
)
def test_a_ready_model_looks_at_three_scales(image, canvases):
    own = open_model("shapes")
    object.__setattr__(own.card, "mapping", ShapedLetterbox((640, 640)))
    assert teacher(own).views(image) == list(zip(canvases, (False, True, False), strict=True))


@pytest.mark.parametrize("size", [None, (160, 96)])
def test_every_view_gives_the_box_in_the_images_pixels(size):
    """A mirrored view that was not turned back would leave a second box."""
    images = [scene([("car", (10, 20, 50, 44))]), scene([("person", (60, 90, 80, 150))], (96, 160))]
    car, person = teacher(open_model("shapes", size=size)).label(images, tiled=False)
    np.testing.assert_allclose(np.r_[car.boxes, person.boxes], [[10, 20, 50, 44], [60, 90, 80, 150]], atol=2)
    assert (car.labels, person.labels) == (["car"], ["person"]) and car.scores == pytest.approx(0.9)


def test_tiles_are_taken_where_they_find_more():
    large = ("truck", (300, 200, 600, 400))
    tiny = [("person", (left, 60, left + 16, 76)) for left in (40, 240, 440, 840)]
    model, far, near = (
        teacher(open_model("shapes")),
        *(scene(o, (1024, 576)) for o in ([large, *tiny], [large])),
    )
    assert model.tiles_pay([far]) and not model.tiles_pay([near]) and not model.tiles_pay([])
    assert sorted(model.label([far], tiled=True)[0].labels) == ["person"] * 4 + ["truck"]
