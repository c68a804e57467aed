import numpy as np
import pytest
from hypothesis import given

from evaluation.scenes import KITTI, random_scenes, scene, seeds
from mao_yolo.core.boxes import area, intersection, iou
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation import check_protocol, evaluate

LIMITS = {"easy": (40, 0, 0.15), "moderate": (25, 1, 0.3), "hard": (25, 2, 0.5)}


def cars(count):
    return [("Car", 100 * i, 0, 100 * i + 50, 50) for i in range(count)]


def car_aps(objects, extra, **flags):
    """Car's APs when 41 plain cars are found, and `extra` is detected with a higher score."""
    found = [(*car, 0.5 - 0.01 * i) for i, car in enumerate(cars(41))] + [(*row, 0.9) for row in extra]
    flags = {key: [0] * 41 + values for key, values in flags.items()}
    return evaluate(*scene(cars(41) + objects, found, KITTI, **flags), "kitti").to_json()["per_class"]["Car"]


@pytest.mark.parametrize(("count", "ap"), [(1, 0), (10, 0.225), (40, 0.975), (41, 1), (200, 1)])
def test_a_perfect_detector_needs_41_objects_and_is_told_so(count, ap):
    scores = evaluate(
        *scene(cars(count), [(*car, 1 / (1 + i)) for i, car in enumerate(cars(count))]), "kitti"
    )
    assert scores.map50 == pytest.approx(ap)
    assert any("perfect detector" in note for note in scores.notes) == (count < 41)


@pytest.mark.parametrize(
    ("objects", "ap"),
    [
        ([], 41 / 42),
        ([("Truck", 0, 100, 50, 150)], 41 / 42),
        ([("Van", 0, 100, 50, 150)], 1),
        ([("DontCare", 0, 100, 500, 300)], 1),
        ([("DontCare", 15, 100, 500, 300)], 41 / 42),  # it covers just 0.7 of the detection
    ],
)
def test_a_detection_on_a_van_or_inside_dontcare_is_not_false(objects, ap):
    assert car_aps(objects, [("Car", 0, 100, 50, 150)])["moderate"] == pytest.approx(ap)


def test_a_low_detection_is_not_false():
    assert car_aps([], [("Car", 0, 100, 50, 130)]) == pytest.approx(
        {"easy": 1, "moderate": 41 / 42, "hard": 41 / 42}
    )


@pytest.mark.parametrize(
    ("height", "occlusion", "truncation", "levels"),
    [
        (41, 0, 0.15, 3),
        (40, 0, 0, 2),
        (26, 1, 0.3, 2),
        (50, 2, 0, 1),
        (50, 0, 0.5, 1),
        (25, 0, 0, 0),
        (50, 3, 0, 0),
    ],
)
def test_levels(height, occlusion, truncation, levels):
    pair = scene([("Car", 0, 0, 50, height)], [], occlusion=[occlusion], truncation=[truncation])
    targets = [level.curve.targets for level in evaluate(*pair, "kitti").classes[0].levels.values()]
    assert targets == [0] * (3 - levels) + [1] * levels


def test_a_class_without_detections_is_not_scored():
    objects = [*cars(41), ("Cyclist", 0, 100, 50, 150)]
    scores = evaluate(*scene(objects, [(*car, 0.9) for car in cars(41)], KITTI), "kitti")
    assert scores.to_json()["per_class"]["Cyclist"] == {"easy": None, "moderate": None, "hard": None}
    assert scores.map50 == 1
    assert "Cyclist has no detections" in " ".join(scores.notes)


def test_merged_classes_and_missing_flags_are_refused():
    with pytest.raises(UserError, match=r"not Person, Car.*yolov5_s_kitti3"):
        evaluate(*scene(cars(1), [], ("Person", "Car")), "kitti")
    split, _ = scene(cars(1), [])
    split.annotations[0].occlusion = None
    with pytest.raises(UserError, match="occlusion"):
        check_protocol(split, "kitti")


def one_pass(annotation, found, name, level, threshold):
    """The devkit's procedure for one image, spelled out. Without a threshold, objects go by score."""
    height, occlusion, truncation = LIMITS[level]
    least = 0.7 if name == "Car" else 0.5
    low = found.boxes[:, 3] - found.boxes[:, 1] < height
    free = [
        j
        for j, label in enumerate(found.labels)
        if (low[j] or label == name) and found.scores[j] >= (threshold or 0)
    ]
    hits, targets = [], 0
    for i, (kind, box) in enumerate(zip(annotation.names, annotation.boxes, strict=True)):
        if kind not in (name, {"Car": "Van", "Pedestrian": "Person_sitting"}.get(name)):
            continue
        valid = kind == name and box[3] - box[1] > height
        valid = valid and annotation.occlusion[i] <= occlusion and annotation.truncation[i] <= truncation
        targets += valid
        overlaps = iou(found.boxes, box)
        wish = found.scores if threshold is None else np.where(low, 0, overlaps)
        if close := [j for j in free if overlaps[j] > least]:
            free.remove(taken := max(close, key=wish.__getitem__))
            hits += [found.scores[taken]] if valid and not low[taken] else []
    regions = annotation.boxes[[kind == "DontCare" for kind in annotation.names]]
    inside = (intersection(found.boxes[:, None], regions) / area(found.boxes)[:, None] > least).any(1)
    return hits, sum(not low[j] and not inside[j] for j in free), targets


@pytest.mark.parametrize("ties", [False, True])
@given(seed=seeds)
def test_agrees_with_matching_afresh_at_every_threshold(ties, seed):
    names = ("Car",) * 4 + ("Pedestrian",) * 4 + ("Cyclist", "Van", "Person_sitting", "DontCare", "Truck")
    split, found = random_scenes(seed, names=names, ties=ties)
    for score in evaluate(split, found, "kitti").classes:
        for level, ours in score.levels.items():

            def counts(threshold, name=score.name, level=level):
                each = [
                    one_pass(*pair, name, level, threshold)
                    for pair in zip(split.annotations, found, strict=True)
                ]
                hits, false, targets = zip(*each, strict=True)
                return sorted(np.concatenate(hits), reverse=True), sum(false), sum(targets)

            thresholds, _, targets = counts(None)  # with so few objects, every hit's score is one
            precisions = [len(hits) / max(len(hits) + false, 1) for hits, false, _ in map(counts, thresholds)]
            assert ours.curve.targets == targets <= 40
            assert ours.curve.at(np.array(thresholds))[0] == pytest.approx(precisions)
            assert (ours.ap or 0) == pytest.approx(
                sum(max(precisions[k:]) for k in range(1, len(precisions))) / 40
            )
