"""Our COCO results still mean the same images after the labels have been exported with other ids."""

import json

from mao_yolo import api
from mao_yolo.data import open_dataset
from mao_yolo.evaluation.results import read_results, write_results


def labels(file, ids):
    images = [
        dict(id=id, file_name=f"{name}.jpg", width=99, height=99) for id, name in zip(ids, "abc", strict=True)
    ]
    boxes = [dict(id=id, image_id=id, category_id=1, bbox=[30 * i, 0, 20, 20]) for i, id in enumerate(ids)]
    file.write_text(json.dumps(dict(images=images, annotations=boxes, categories=[dict(id=1, name="car")])))
    return boxes


def test_written_results_are_joined_by_file_name(tmp_path):
    boxes = labels(tmp_path / "first.json", [1, 2, 3])
    labels(tmp_path / "second.json", [2, 3, 1])
    (tmp_path / "found.json").write_text(json.dumps([box | dict(score=0.9) for box in boxes]))
    dataset = open_dataset(tmp_path / "first.json", labels_only=True)
    split = dataset.split(dataset.test_split)
    (out := tmp_path / "out").mkdir()
    write_results(split, read_results(tmp_path / "found.json", split), "coco", out)
    assert api.score(next(out.glob("*.json")), data=tmp_path / "second.json").map50 == 1
