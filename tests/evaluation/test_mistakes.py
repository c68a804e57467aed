import numpy as np
import pytest
from hypothesis import given

from evaluation.scenes import KITTI, annotation, detections, random_scenes, scene, seeds
from mao_yolo.core.annotations import Split
from mao_yolo.evaluation import evaluate
from mao_yolo.evaluation.mistakes import CORRECT, KINDS, MISSED, find_mistakes, most_disputed

CAR = ("Car", 0, 0, 100, 100)


def test_one_mistake_of_each_kind():
    objects = [CAR, ("Cyclist", 200, 0, 240, 40), ("Pedestrian", 300, 0, 310, 20), ("Car", 400, 0, 450, 50)]
    found = [
        (*CAR, 0.9),
        ("Car", 2, 0, 100, 100, 0.8),
        ("Pedestrian", 200, 0, 240, 40, 0.7),
        ("Pedestrian", 305, 0, 315, 20, 0.6),
        ("Car", 600, 0, 650, 50, 0.5),
        ("Car", 400, 0, 450, 50, 0.5),  # on the difficult car
        ("Cyclist", 200, 0, 240, 40, 0.4),  # below the threshold
    ]
    mistakes = find_mistakes(*scene(objects, found, KITTI, difficult=[False, False, False, True]), 0.5)
    kinds = [KINDS[kind] for kind in mistakes.outcomes.kinds]
    assert kinds == ["correct", "duplicate", "class", "location", "background", "missed", "missed"]
    assert mistakes.by_size().tolist() == [[0, 0, 1, 0, 0, 1], [0, 1, 0, 0, 1, 1], [1, 0, 0, 1, 0, 0]]
    assert mistakes.confusion.tolist() == [[1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0], [2, 1, 0, 0]]


@pytest.mark.parametrize("protocol", ["voc12", "coco", "yolov5"])
def test_a_detection_half_inside_an_ignore_region_is_not_false(protocol):
    objects = [CAR, ("__ignore__", 0, 0, 300, 100)]
    inside, outside = ("Car", 280, 0, 320, 40, 0.9), ("Car", 281, 0, 321, 40, 0.9)
    alone, excused, false = (
        evaluate(*scene(objects, [*more, (*CAR, 0.5)]), protocol).map50 for more in ([], [inside], [outside])
    )
    assert excused == alone > 0.99
    assert false == pytest.approx(0.5, abs=0.01)
    assert find_mistakes(*scene(objects, [inside, (*CAR, 0.5)]), 0.1).by_image().tolist() == [0]


@given(seeds)
def test_counts_add_up_to_the_scores(seed):
    split, found = random_scenes(seed, names=(*KITTI, "Tram"), flags=["difficult"])
    scores = evaluate(split, found, "voc12")
    mistakes = find_mistakes(split, found, scores.threshold)
    counts, confusion = mistakes.by_class(), mistakes.confusion
    np.testing.assert_array_equal(confusion.diagonal()[:3], counts[:, CORRECT])
    np.testing.assert_array_equal(confusion.sum(0)[:3], counts[:, :MISSED].sum(1))
    for score, row, labelled in zip(scores.classes, counts, confusion.sum(1)[:3], strict=True):
        assert row[CORRECT] + row[MISSED] == labelled == score.curve.targets
        if labelled:
            assert row[CORRECT] / labelled == pytest.approx(score.recall)
            assert row[CORRECT] / max(row[:MISSED].sum(), 1) == pytest.approx(score.precision)


def test_the_worst_and_the_most_disputed_images():
    split = Split("val", KITTI, [annotation(name, [], KITTI) for name in "abc"])

    def with_false(*counts):
        return find_mistakes(split, [detections([(*CAR, 0.9)] * count, KITTI) for count in counts], 0.5)

    assert with_false(1, 0, 5).worst(3) == [2, 0]
    assert most_disputed([with_false(1, 0, 5), with_false(1, 2, 5)], 2) == [1, 2]
