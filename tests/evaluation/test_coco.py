import json

import numpy as np
import pytest
from hypothesis import assume, given
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from evaluation.scenes import random_scenes, scene, seeds
from mao_yolo.core.boxes import area
from mao_yolo.evaluation import ScoredSplit, evaluate


def assert_equals_pycocotools(result, dataset, records):
    labels = COCO()
    labels.dataset = dataset
    labels.createIndex()
    reference = COCOeval(labels, labels.loadRes(records), "bbox")
    reference.evaluate()
    reference.accumulate()
    reference.summarize()
    keys = ("mAP", "mAP50", "mAP75", "mAP_small", "mAP_medium", "mAP_large")
    assert [-1 if result[k] is None else result[k] for k in keys] == pytest.approx(
        reference.stats[:6], abs=1e-12
    )
    precision = reference.eval["precision"][..., 0, -1]
    for index, number in enumerate(reference.params.catIds):
        for key, values in (("per_class", precision[0]), ("per_class_mAP", precision)):
            ours = result[key][labels.cats[number]["name"]]
            assert (-1 if ours is None else ours) == pytest.approx(values[..., index].mean(), abs=1e-12)


def record(annotation, box, label, **rest):
    bbox = [*box[:2], *(box[2:] - box[:2])]
    return {"image_id": int(annotation.id), "category_id": int(label) + 1, "bbox": bbox, **rest}


@pytest.mark.parametrize("ties", [False, True])
@given(seed=seeds)
def test_agrees_with_pycocotools(ties, seed):
    split, found = random_scenes(seed, flags=["crowd"], ties=ties)
    objects, records = [], []
    for a, one in zip(split.annotations, found, strict=True):
        a.area = area(a.boxes) * (1 if ties else 0.8)
        for box, label, crowd, size in zip(a.boxes, a.labels, a.crowd, a.area, strict=True):
            objects.append(record(a, box, label, iscrowd=int(crowd), area=size, id=len(objects) + 1))
        records += [
            record(a, *row[:2], score=row[2])
            for row in zip(one.boxes, one.class_ids, one.scores, strict=True)
        ]
    assume(records and any(a.wanted.any() for a in split.annotations))
    dataset = {
        "images": [{"id": int(a.id)} for a in split.annotations],
        "categories": [{"id": label + 1, "name": name} for label, name in enumerate(split.classes)],
        "annotations": objects,
    }
    assert_equals_pycocotools(evaluate(split, found, "coco").to_json(), dataset, records)


@pytest.mark.parametrize(("false", "ap"), [(99, 1 / 100), (100, 0)])
def test_only_a_hundred_detections_of_a_class_count_in_an_image(false, ap):
    car = ("Car", 0, 0, 10, 10)
    found = [("Car", 50, 50, 60, 60, score) for score in np.linspace(0.5, 0.9, false)]
    assert evaluate(*scene([car], [*found, (*car, 0.1)]), "coco").map50 == pytest.approx(ap)


def test_real_results_score_as_in_pycocotools(real_data, cli):
    folder = real_data / "oracles" / "coco100"
    labels, results = folder / "sampled_gts_bbox_area.json", folder / "sampled_bbox_results.json"
    result = cli("score", "--data", labels, "--detections", results, "--protocol", "coco")
    assert (result["mAP"], result["mAP50"]) == pytest.approx((0.503647, 0.696973), abs=1e-6)
    assert_equals_pycocotools(
        result, json.loads(labels.read_bytes()), json.loads(results.read_bytes())["annotations"]
    )


def test_objects_beyond_the_limit_are_counted_under_any_protocol():
    cars = [("Car", 20 * n, 0, 20 * n + 10, 10) for n in range(125)]
    scores = ScoredSplit.of(*scene(cars, [(*car, 0.9) for car in cars]), "voc12").scores
    assert (scores.map50, scores.map) == pytest.approx((1, 81 / 101))
    assert "25 of the 125 objects" in scores.notes[0]
