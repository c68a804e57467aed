import runpy
from pathlib import Path

import pytest
from hypothesis import given

from evaluation.scenes import random_scenes, scene, seeds
from mao_yolo.evaluation import evaluate

CAR = ("Car", 0, 0, 10, 10)


def in_sequence(sequence, targets):
    """Detections that are true (T) or false (F), in order of score."""
    objects = [("Car", 100 * i, 0, 100 * i + 50, 50) for i in range(targets)]
    unfound = iter(objects)
    rows = [next(unfound) if verdict == "T" else ("Car", 0, 500, 50, 550) for verdict in sequence]
    return scene(objects, [(*row, 0.9 - 0.1 * rank) for rank, row in enumerate(rows)])


@pytest.mark.parametrize(
    ("sequence", "targets", "voc07", "voc12", "coco", "yolov5"),
    [
        ("", 1, 0, 0, 0, 0),
        ("F", 1, 0, 0, 0, 0),
        ("T", 1, 1, 1, 1, 0.995),
        ("T", 2, 6 / 11, 1 / 2, 51 / 101, 0.75),
        ("TFT", 2, 28 / 33, 5 / 6, 253 / 303, 0.828333),
        ("TFTFT", 4, 31 / 55, 17 / 30, 173 / 303, 0.639667),
        ("TTT", 10, 4 / 11, 0.3, 31 / 101, 0.65),
    ],
)
def test_each_protocol_has_its_own_ap(sequence, targets, voc07, voc12, coco, yolov5):
    for protocol, ap in {"voc07": voc07, "voc12": voc12, "coco": coco, "yolov5": yolov5}.items():
        assert evaluate(*in_sequence(sequence, targets), protocol).map50 == pytest.approx(ap, abs=1e-6), (
            protocol
        )


@pytest.mark.parametrize(("width", "ap"), [(5, 1), (4.99, 0)])
def test_an_overlap_of_one_half_is_enough(width, ap):
    assert evaluate(*scene([CAR], [("Car", 0, 0, width, 10, 0.9)]), "voc12").map50 == ap


def test_a_detection_has_no_second_choice_under_voc_but_has_under_coco():
    pair = scene([CAR, ("Car", 2, 0, 12, 10)], [(*CAR, 0.9), (*CAR, 0.8)])
    assert evaluate(*pair, "voc12").map50 == 0.5
    assert evaluate(*pair, "coco").map50 == 1


@pytest.mark.parametrize(("protocol", "ap"), [("voc07", 1), ("voc12", 1), ("coco", 1), ("yolov5", 0.4975)])
def test_finding_a_difficult_object_is_false_only_under_yolov5(protocol, ap):
    hard = ("Car", 50, 0, 60, 10)
    pair = scene([CAR, hard], [(*hard, 0.9), (*CAR, 0.8)], difficult=[False, True])
    assert evaluate(*pair, protocol).map50 == pytest.approx(ap)


def test_a_class_whose_only_object_is_difficult_is_not_scored():
    dog = ("Dog", 50, 0, 60, 10)
    pair = scene([CAR, dog], [(*CAR, 0.9), (*dog, 0.8)], ("Car", "Dog"), difficult=[False, True])
    result = evaluate(*pair, "voc07").to_json()
    assert result["per_class"] == {"Car": 1, "Dog": None}
    assert (result["mAP50"], result["precision"], result["recall"]) == (1, 1, 1)


@pytest.mark.parametrize("protocol", ["voc12", "coco"])
def test_a_left_out_object_is_background(protocol):
    tram = (50, 0, 60, 10)
    pair = scene([CAR, ("Tram", *tram)], [("Car", *tram, 0.9), (*CAR, 0.8)])
    assert evaluate(*pair, protocol).map50 == 0.5


def test_precision_and_recall_are_taken_at_the_best_f1():
    scores = evaluate(*in_sequence("TFTFFFT", 4), "voc12")  # F1 is 2/5, 4/7 and 6/11 at the three hits
    assert scores.threshold == pytest.approx(0.7)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((2 / 3, 1 / 2, 4 / 7))


def test_yolov5_interpolates_and_smooths_its_operating_point():
    # F1 is 1 at score 0.8 and falls faster towards the hit at 0.9 than towards the false one at 0.7.
    scores = evaluate(*in_sequence("TTF", 2), "yolov5")
    assert 0.75 < scores.threshold < 0.8
    assert scores.recall == 1
    assert scores.precision == pytest.approx(1 - (0.8 - scores.threshold) / 0.1 / 3)


@pytest.fixture(scope="module")
def mmdet_job():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "scoring.py"))["mmdet_job"]


@given(seed=seeds)
def test_agrees_with_mmdet(mmdet_job, seed):
    split, found = random_scenes(seed, flags=["difficult"], images=4)
    eval_map = mmdet_job(split, found)
    for protocol, mode in (("voc12", "area"), ("voc07", "11points")):
        _, theirs = eval_map(eval_mode=mode, nproc=1)
        for ours, reference in zip(evaluate(split, found, protocol).classes, theirs, strict=True):
            assert ours.curve.targets == reference["num_gts"]
            # mmdet's multiples of 0.1 miss a recall of exactly 0.3, 0.6 or 0.7.
            if mode == "area" or ours.curve.targets % 5:
                assert (ours.ap or 0) == pytest.approx(reference["ap"], abs=1e-6)
