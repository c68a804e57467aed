"""However a data set's text files are damaged, reading it ends in valid boxes or in a `UserError`."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.folders import (
    SIZE,
    YOLO_ROW,
    box,
    coco,
    cvat,
    image,
    kitti,
    make,
    region,
    studio_task,
    task,
    track,
    xml,
)
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset

KINDS = ("rectangle", "circle", "polygon")
LISTS = {"ImageSets/train.txt": "a\nb\n", "ImageSets/images.csv": "image,group,background\na,one,0\n"}
TURNED = "<attributes><attribute><name>rotation</name><value>30</value></attribute></attributes>"
BOXES = coco({"car": 0, "bus": 1}, {"a.png": ["car", "bus"], "b.png": []}, attributes={"rotation": 5}, area=9)
FOLDERS = {
    "voc": {"a.xml": xml("car", ("bus", (1, 1, 9, 9), TURNED)), "b.xml": xml("car"), **LISTS},
    "kitti": {
        "a.txt": kitti("Car", "Pedestrian"),
        "b.txt": kitti("DontCare"),
        "mapping/train_rand.txt": "2,1",
        "mapping/train_mapping.txt": "day one 1\nday two 1\n",
    },
    "darknet": {"a.txt": f"0 {YOLO_ROW} 7\n", "b.txt": f"1 {YOLO_ROW} 8\n", "x.names": "car\nbus\n", **LISTS},
    "yolo": {
        "a.txt": f"0 {YOLO_ROW}\n1 0.1 0.2 0.3 0.2 0.2 0.6\n",
        "b.txt": "",
        "list.txt": "./a.png\n./c.png\n",
        "data.yaml": "path: .\ntrain: list.txt\nval: [b.png]\nnc: 2\nnames: {0: car, 1: bus}\ntask: detect\n",
    },
    "coco": {"train.json": BOXES, "val.json": coco({"car": 3}, {"c.png": ["car"]}, score=1)},
}
SHAPES = [{"label": "car", "points": [[1, 2], [9, 9]], "shape_type": kind, "group_id": 1} for kind in KINDS]
LABELS = [{"category": "car", "box2d": {"x1": 1, "y1": 2, "x2": 9, "y2": 9}, "attributes": {"crowd": True}}]
FOLDERS |= {
    "cvat": {"x.xml": cvat(image("a.png", box(rotation=9), '<polygon label="a" points="1,2;9,9;3,8"/>'))},
    "cvat-video": {"x.xml": cvat(track(box(frame=0), box(frame=2, outside=1)), meta=task(0, 2))},
    "labelme": {"a.json": json.dumps({"shapes": SHAPES, "imageWidth": 100, "imageHeight": 40})},
    "label-studio": {"x.json": json.dumps([studio_task("a.png", region(rotation=9))])},
    "bdd100k": {"x.json": json.dumps([{"name": "a.png", "videoName": "v", "labels": LABELS}])},
    "csv": {"x.csv": "filename,width,height,class,xmin,ymin,xmax,ymax\na.png,100,40,car,1,2,9,9\n"},
    "visdrone": {"a.txt": "1,2,9,9,1,4,0,0\n1,2,9,9,0,0,0,0\n"},
    "mot": {"gt.txt": "1,1,2,3,9,9,1,1,1\n3,1,2,3,9,9,0,2,1\n", "labels.txt": "car\nbus\n"},
}
WORDS = ["", " ", "\n", "-1", "0", "2", "1e9", "1e999", "nan", "0,5", "²", "٣", "1_0", "9" * 5000, "x" * 300]
WORDS += ["[]", "{}", "null", "true", '""', "..", "\0", "#", "<object/>", "&a", "*a", '"\\ud800"', '"\\0"']
VALUES = st.sampled_from(
    [None, True, -1, 0.5, 1e308, float("nan"), 10**400, "", "x", "\0", "\ud800", [], [[]], {}]
)


def damaged_text(text, draw):
    """Replaces, repeats or removes one word or sign."""
    tokens = re.findall(r"[\w.]+|.", text, re.DOTALL) or [""]
    at = draw(st.integers(0, len(tokens) - 1))
    tokens[at] = draw(st.sampled_from([*WORDS, tokens[at] * 2, tokens[at - 1]]))
    return "".join(tokens)


def damaged_json(value, draw):
    """Replaces or removes one value, at any depth."""
    if not (isinstance(value, list | dict) and value) or draw(st.integers(0, 9)) == 9:
        return draw(VALUES)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = damaged_json(value[key], draw)
    if draw(st.integers(0, 9)) == 9:
        del value[key]
    return value


@pytest.mark.parametrize("format", FOLDERS)
@given(data=st.data())
def test_damage_gives_valid_boxes_or_a_message(tmp_path_factory, format, data):
    files = dict(FOLDERS[format])
    for name in data.draw(st.sets(st.sampled_from(sorted(files)), min_size=1, max_size=2).map(sorted)):
        if name.endswith(".json") and data.draw(st.booleans()):
            files[name] = json.dumps(damaged_json(json.loads(files[name]), data.draw))
        else:
            files[name] = damaged_text(files[name], data.draw)
    root = make(tmp_path_factory.mktemp("fuzz") / "set", files | {f"{stem}.png": SIZE for stem in "abc"})
    with suppress(UserError):
        json.dumps(api.check(root, labels_only=data.draw(st.booleans())).to_json(), allow_nan=False)
        dataset = open_dataset(root)
        for record in dataset.split(dataset.train_split).annotations:
            assert (record.boxes[:, :2] < record.boxes[:, 2:]).all()
            assert ((record.boxes >= 0) & (record.boxes <= np.tile(SIZE, 2))).all()
            assert len(record.boxes) == len(record.labels) == len(record.names)
        api.convert(
            root, to=data.draw(st.sampled_from(["voc", "kitti", "yolo", "coco"])), out=root.parent / "new"
        )


@pytest.mark.parametrize(
    "line", ['train: "\\ud800"', 'path: "\\0"', 'names: ["\\ud800"]', f"names: {{{'9' * 5000}: a}}"]
)
def test_escapes_and_numbers_that_python_chokes_on(tmp_path, line):
    with pytest.raises(UserError, match=r"data\.yaml"):
        open_dataset(make(tmp_path, {"a.txt": f"0 {YOLO_ROW}", "a.png": SIZE, "data.yaml": f"nc: 1\n{line}"}))
