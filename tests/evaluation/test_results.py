import json

import numpy as np
import pytest
from hypothesis import given, settings

from evaluation.scenes import KITTI, annotation, detections, random_scenes, scene, seeds
from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.results import FORMS, read_results, write_results

SPLIT = Split(
    "val", KITTI, [annotation("000007", [("Tram", 0, 0, 9, 9)], KITTI), annotation("000008", [], KITTI)]
)
VOC_FILE, VOC_LINE = "comp4_det_val_Car.txt", "000007 0.5 11.0000 21.0000 30.0000 60.0000\n"
KITTI_LINE = "Car -1 -1 -10 10.0000 20.0000 30.0000 60.0000 -1 -1 -1 -1000 -1000 -1000 -10 0.5\n"
RECORD = {"image_id": 7, "category_id": 1, "bbox": [10.0, 20.0, 20.0, 40.0], "score": 0.5}
THE_CAR = [[("Car", 10, 20, 30, 60, 0.5)], []]


def rows(found):
    each = [
        zip(one.labels, one.boxes.round(3).tolist(), one.scores.round(4).tolist(), strict=True)
        for one in found
    ]
    return [sorted((label, *box, score) for label, box, score in image) for image in each]


def read(folder, files, **options):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    notes = []
    return rows(read_results(folder, SPLIT, notify=notes.append, **options)), " ".join(notes)


@pytest.mark.parametrize(
    ("form", "file", "text"),
    [
        ("voc", VOC_FILE, VOC_LINE),
        ("kitti", "000007.txt", KITTI_LINE),
        ("coco", "detections.json", json.dumps([RECORD | {"category_name": "Car"}])),
    ],
)
def test_files_are_as_the_official_tools_want_them_and_never_overwritten(tmp_path, form, file, text):
    write_results(SPLIT, [detections(image, KITTI) for image in THE_CAR], form, tmp_path)
    with pytest.raises(UserError, match="already holds"):
        write_results(SPLIT, [detections([], KITTI)] * 2, form, tmp_path)
    assert (tmp_path / file).read_text() == text


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=15)
@given(seed=seeds)
def test_round_trip(tmp_path_factory, form, seed):
    split, found = random_scenes(seed)
    assert rows(
        read_results(write_results(split, found, form, tmp_path_factory.mktemp(form)), split)
    ) == rows(found)


@pytest.mark.parametrize("form", FORMS)
def test_any_names_survive_and_stay_in_the_folder(tmp_path, form):
    classes = ("行人", "traffic light", "../a/b_c 50%")
    split = Split("my_val", classes, [annotation(name, [], classes) for name in ("街 1", "../up")])
    found = [detections([(name, 1, 2, 3, 4, 0.5) for name in classes], classes)] * 2
    folder = tmp_path / "数据 集"
    assert rows(read_results(write_results(split, found, form, folder), split)) == rows(found)
    assert {file.parent for file in tmp_path.rglob("*.*")} == {folder}


@pytest.mark.parametrize(
    "files",
    [
        {VOC_FILE: "\ufeff" + VOC_LINE.replace("\n", " \r\n\r\n")},
        {"results/VOC2007/Main/comp3_1f-2e_det_test_Car.txt": " 7\t5e-1  11 21 30 60"},
        {"Car.txt": VOC_LINE},
        {"car.txt": "# image score box\n" + VOC_LINE},
        {"any.json": [RECORD | {"category_id": 0}]},
        {"data/000007.txt": KITTI_LINE.lower(), "stats_car_detection.txt": "1 1 1"},
        {"any.json": [RECORD | {"image_id": 7.0, "category_id": 1.0}]},
        {"any.json": [RECORD | {"image_id": "000007", "segmentation": []}]},
        {
            "any.json": {
                "annotations": [RECORD | {"category_id": 9}],
                "categories": [{"id": 9, "name": "Car"}],
            }
        },
    ],
)
def test_files_as_other_tools_write_them(tmp_path, files):
    assert read(tmp_path, files)[0] == THE_CAR


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"000007.txt": KITTI_LINE + KITTI_LINE.replace("Car", "Tram") * 2}, "left out: 2 Tram"),
        ({"000007.txt": KITTI_LINE}, "no detections: 1, such as 000008"),
        ({"000007.txt": KITTI_LINE, "000009.txt": KITTI_LINE}, 'not in the split "val": 1'),
        ({VOC_FILE: VOC_LINE}, "no detections: Pedestrian, Cyclist"),
        ({VOC_FILE: VOC_LINE, "notes.txt": "x"}, "such as notes.txt"),
        ({"a.json": [RECORD]}, "1 is read as Car"),
    ],
)
def test_what_is_left_out_or_assumed_is_told(tmp_path, files, note):
    found, notes = read(tmp_path, files)
    assert found == THE_CAR
    assert note in notes


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no results"),
        ({VOC_FILE: VOC_LINE.replace("000007", "000009")}, 'image "000009" is not in the split "val"'),
        ({"comp4_det_val_auto.txt": VOC_LINE}, "--class-map auto=Car"),
        ({VOC_FILE: VOC_LINE, "comp3_det_val_Car.txt": VOC_LINE}, "both hold Car"),
        ({VOC_FILE: VOC_LINE + "000007 0,5 1 2 3 4"}, "line 2.*decimal points"),
        ({VOC_FILE: "000007 0.5 1 2 3"}, "line 1"),
        ({VOC_FILE: "000007 nan 1 2 3 4"}, "not finite"),
        ({VOC_FILE: "000007 0.5 100 200 30 40"}, "negative width"),
        ({VOC_FILE: VOC_LINE.encode("utf-16")}, "not UTF-8"),
        ({"000007.txt": KITTI_LINE.removesuffix(" 0.5\n")}, "and then a score"),
        ({"000007.txt": KITTI_LINE.replace("Car", "Bus")}, r"labels lack \(Bus\)"),
        ({"000009.txt": KITTI_LINE}, 'image "000009" is not in the split'),
        ({"a.json": [RECORD | {"image_id": 9}]}, 'image "9"'),
        ({"a.json": [RECORD | {"category_id": 4}]}, "class number 4, not one of 1, 2, 3"),
        ({"a.json": [RECORD | {"bbox": [1, 2, 3]}]}, "detection 1 needs"),
        ({"a.json": [RECORD, {"image_id": 7, "category_id": 1, "bbox": [1, 2, 3, 4]}]}, "detection 2 needs"),
        ({"a.json": json.dumps([RECORD])[:-5]}, "not valid JSON"),
        ({"a.json": {"mAP50": 1}}, "not a COCO result file"),
        ({"a.json": [], "b.json": []}, "2 JSON files"),
    ],
)
def test_faults_are_named(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, files)


def test_names_are_merged_as_the_labels_are(tmp_path):
    split, _ = scene([("Van", 0, 0, 9, 9)], [], ("Person", "Car"))
    split.annotations[0].labels = np.array([1])
    (tmp_path / "1.txt").write_text(
        "".join(KITTI_LINE.replace("Car", name) for name in ("Van", "Cyclist", "lorry"))
    )
    found = read_results(tmp_path, split, class_map={"Cyclist": "Person", "lorry": "Van"})
    assert found[0].labels == ["Car", "Person", "Car"]
