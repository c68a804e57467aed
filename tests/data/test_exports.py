"""Folders as labelling tools and converters really leave them."""

import json
import os

import numpy as np
import pytest

from data.folders import BOX, SIZE, YOLO_ROW, coco, ids, make, pairs, read_all, xml
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset

ROW = f"0 {YOLO_ROW}\n"
CAR = {"car": 1}


def one_image(root, files):
    return read_all(make(root, {"a.png": SIZE, **files}))[1][0]


@pytest.mark.parametrize(("degrees", "box"), [(0, BOX), (90, (12, 6, 28, 26)), (180, BOX)])
def test_a_rotated_box_becomes_the_upright_one_around_it(tmp_path, degrees, box):
    labels = coco(CAR, {"a.png": ["car"]}, attributes={"rotation": degrees})
    assert one_image(tmp_path, {"c.json": labels}).boxes.tolist() == [list(box)]


def test_a_box_at_an_angle_in_coco_and_in_voc(tmp_path):
    half = (20 + 16) / 2 / 2**0.5
    labels = coco(CAR, {"a.png": ["car"]}, attributes={"rotation": 45.0})
    turn = "<attributes><attribute><name>rotation</name><value>45.0</value></attribute></attributes>"
    expected = [[20 - half, 16 - half, 20 + half, 16 + half]]
    np.testing.assert_allclose(one_image(tmp_path / "c", {"c.json": labels}).boxes, expected)
    record = one_image(tmp_path / "v", {"a.xml": xml(("car", (11, 9, 30, 24), turn))})
    np.testing.assert_allclose(record.boxes, expected, atol=0.3)  # VOC's corners are whole pixels


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("classes.txt", "fox\nhare", "hare\nfox\nowl"),
        ("data.yaml", "names: [fox, hare]\ntrain: ../images", "names: [hare, fox, owl]\ntrain: ../images"),
    ],
)
def test_exports_side_by_side_keep_their_own_class_numbers(tmp_path, name, first, second):
    files = {f"north/{name}": first, f"south/{name}": second}
    files |= pairs("ab", "north/labels", "north/images", ROW, ".txt")
    files |= pairs("cde", "south/labels", "south/images", ROW, ".txt")
    checked = api.check(make(tmp_path, files))
    assert (checked.classes, checked.notes) == ({"fox": 2, "hare": 3, "owl": 0}, [])
    assert checked.splits == ({"train": 5} if name == "data.yaml" else {})
    with pytest.raises(UserError, match="another order"):  # and which list would this folder's be?
        open_dataset(make(tmp_path, pairs("f", "west", "west", ROW, ".txt")))


def test_a_data_yaml_that_contradicts_the_list_beside_the_labels(tmp_path):
    files = pairs("a", "labels", "images", ROW, ".txt") | {"labels/classes.txt": "fox\nhare"}
    with pytest.raises(UserError, match=r"give .*data\.yaml itself"):
        open_dataset(make(tmp_path, files | {"data.yaml": "names: [hare, fox]"}))
    assert api.check(tmp_path / "data.yaml").classes == {"hare": 1, "fox": 0}


@pytest.mark.parametrize(
    "rest",
    ["3", "-1", "0.91 1", "0.91 17", "0.15 0.3 2", "0.15 0.3 2 0.25 0.5 1", "0.15 0.3 2.000000 0 0 0.000000"],
)
def test_a_track_id_or_key_points_after_a_box(tmp_path, rest):
    np.testing.assert_allclose(one_image(tmp_path, {"a.txt": f"0 {YOLO_ROW} {rest}"}).boxes, [BOX])


def test_rows_that_could_be_key_points_or_a_polygon_need_the_task(tmp_path):
    files = {"a.txt": "0 0.7 0.7 0.1 0.1 0.68 0.68 0.72 0.72"}
    with pytest.raises(UserError, match="polygon, or a box with key points"):
        one_image(tmp_path, files)
    for task, box in (("pose", (65, 26, 75, 30)), ("segment", (10, 4, 72, 28.8))):
        record = one_image(tmp_path, {"data.yaml": f"names: [a]\ntask: {task}"})
        np.testing.assert_allclose(record.boxes, [box])


@pytest.mark.parametrize(
    ("rows", "box"),
    [
        ("0 0.3 0.3 0.4 0.3 0.4 0.4 0.3 0.4", (30, 12, 40, 16)),
        ("0 0.3 0.3 0.4 0.3 0.35 0.4", (30, 12, 40, 16)),
        ("0 0.3 0.5 0.4 0.5 0.35 1\n0 0.1 0.1 0.2 0.1 0.3 0.2 0.1 0.3", (30, 20, 40, 40)),
    ],
    ids=["rotated box", "triangle", "at the edge"],
)
def test_polygons_stay_polygons(tmp_path, rows, box):
    np.testing.assert_allclose(one_image(tmp_path, {"a.txt": rows}).boxes[0], box)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# mine\ncar\n# more\nbus\nvan\n", ("car", "van")),
        ("\ncar\n\nbus\n\nvan\n\n", ("car", "van")),
        ("0 car\n1 bus\n2: red van", ("car", "red van")),
        ("name\nphoto\ndate", ("name", "date")),
        ("car\n\nbus\nvan", "line 2 is blank"),
        ("name\ncar\nbus\nvan", '"name", could be a heading'),
        ("My classes:\ncar\nbus\nvan", "could be a heading"),
    ],
)
def test_nothing_in_a_list_of_names_shifts_them(tmp_path, text, names):
    files = {"classes.txt": text, "a.txt": f"0 {YOLO_ROW}\n2 {YOLO_ROW}"}
    if isinstance(names, str):
        with pytest.raises(UserError, match=names):
            one_image(tmp_path, files)
    else:
        assert one_image(tmp_path, files).names == names


def test_a_split_of_pre_labels_is_read_and_results_are_not(tmp_path):
    files = {"train.json": coco(CAR, {"a.png": ["car"]}), "val.json": coco(CAR, {"b.png": ["car"]}, score=1)}
    files["test_results.json"] = coco(CAR, {"b.png": ["car"]}, score=0.3)
    dataset = open_dataset(make(tmp_path, files | {"a.png": SIZE, "b.png": SIZE}))
    assert (dataset.split_names, len(dataset.split("val").annotations[0].boxes)) == (("train", "val"), 1)
    assert [(one.file.name, one.kind) for one in dataset.problems] == [("test_results.json", "not-labels")]


def test_coco_after_a_long_info_block(tmp_path):
    content = {"info": {"description": "x" * 100_000}, **json.loads(coco(CAR, {"a.png": ["car"]}))}
    assert one_image(tmp_path, {"c.json": json.dumps(content)}).boxes.tolist() == [list(BOX)]


def test_every_box_of_a_voc_file_is_read_or_named(tmp_path):
    second = "<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>5</xmax><ymax>6</ymax></bndbox>"
    text = xml("bus", ("car", (11, 9, 30, 24), second))
    wrapped = text.replace("<object>", "<objects><object>", 1).replace(
        "</annotation>", "</objects></annotation>"
    )
    record = one_image(tmp_path, {"a.xml": wrapped})
    assert (record.names, record.boxes.tolist()) == (
        ("bus", "car", "car"),
        [list(BOX), [0, 0, 5, 6], list(BOX)],
    )
    with pytest.raises(UserError, match="3 boxes outside any <object>"):
        one_image(tmp_path, {"a.xml": text.replace("object>", "item>")})


def test_a_list_that_names_no_image_is_an_error_with_a_real_name(tmp_path):
    lists = {f"ImageSets/{name}.txt": text for name, text in (("train", "im_a\nim_b"), ("test", "im-c"))}
    make(tmp_path, lists | pairs(["im_a", "im_b", "im_c"], ".", ".", xml("car")))
    assert not api.check(tmp_path).usable
    with pytest.raises(UserError, match=r'"im-c", and an image here is called "im_c"'):
        open_dataset(tmp_path).split("test")


def test_notes_called_train_txt_are_no_list(tmp_path):
    checked = api.check(
        make(tmp_path, pairs("abc", "x", "x", xml("car")) | {"train.txt": "python fit.py -e 5"})
    )
    assert (checked.usable, checked.images, [one.kind for one in checked.problems]) == (
        True,
        3,
        ["not-a-list"],
    )


def test_no_boxes_at_all_is_not_usable(tmp_path, cli_error):
    make(tmp_path, pairs("abc", ".", ".", "", ".txt") | {"obj.names": "crack"})
    assert "cannot be trained on" in cli_error("check", tmp_path, "--strict")


def test_a_data_yaml_may_list_images(tmp_path):
    settings = "names: [car]\ntrain: [images/a.png, images/b.png]\nval: images/c.png"
    dataset = open_dataset(
        make(tmp_path, pairs("abc", "labels", "images", ROW, ".txt") | {"data.yaml": settings})
    )
    assert (ids(dataset, "train"), ids(dataset, "val")) == (["a", "b"], ["c"])


def test_the_original_labels_beside_converted_ones_are_passed_over_and_counted(tmp_path):
    files = pairs("ab", "labels", "images", ROW, ".txt") | {"classes.txt": "car"}
    checked = api.check(make(tmp_path, files | {f"annotations/{s}.txt": "10,8,20,16,1,4,0,0" for s in "ab"}))
    assert (checked.usable, checked.images, checked.classes) == (True, 2, {"car": 2})
    assert "has 2 text files, passed over" in checked.notes[0]


def test_label_studios_upload_prefix(tmp_path):
    files = {"export/labels/5be01d20-a.txt": ROW, "export/labels/0c1d2e3f-my_b.txt": ROW}
    make(tmp_path, files | {"mine/a.png": SIZE, "mine/my b.png": SIZE})
    _, records = read_all(tmp_path / "export", images=tmp_path / "mine")
    assert [(one.id, one.image.name) for one in records] == [("my b", "my b.png"), ("a", "a.png")]


def test_labels_without_images_give_no_false_leak(tmp_path):
    make(tmp_path, {"set_train.json": coco(CAR, {f"{n}.png": ["car"] for n in range(10)})})
    assert api.check(tmp_path / "set_train.json", labels_only=True).notes == []


def test_folders_and_pictures_that_cannot_be_opened_are_listed(tmp_path, monkeypatch):
    make(tmp_path, pairs("a", ".", ".", xml("car")) | pairs("b", "shut", "shut", xml("car")))
    make(tmp_path, {"c.HEIC": b"\0", "d.heic": b"\0"})
    (tmp_path / "moved").symlink_to(tmp_path / "gone")

    def scandir(path, real=os.scandir):  # file modes would not stop the root user
        if str(path).endswith("shut"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    problems = api.check(tmp_path).problems
    assert [(one.file.name, one.to_dict()["kind"]) for one in problems] == [
        ("moved", "unreadable-folder"),
        ("shut", "unreadable-folder"),
        ("c.HEIC", "image-type"),
    ]
    assert "2 files left out" in problems[2].message
    with pytest.raises(UserError, match=r"is a \.heic picture"):
        read_all(make(tmp_path / "phone", {"a.xml": xml("car"), "a.heic": b"\0"}))


def test_check_works_where_the_cache_cannot_be_written(tmp_path, cli, monkeypatch):
    make(tmp_path, pairs("a", "set", "set", xml("car")) | {"file": ""})
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path / "file/cache"))
    result = cli("check", tmp_path / "set", "--strict")
    assert (result["usable"], result["boxes"], result["sheet"]) == (True, 1, None)


def test_an_empty_training_list_does_not_make_the_validation_images_train(tmp_path):
    make(tmp_path, pairs("abc", ".", ".", xml("car")) | {"ImageSets/train.txt": "", "ImageSets/val.txt": "c"})
    with pytest.raises(UserError, match=r"train\.txt: lists no images"):
        open_dataset(tmp_path).split("train")


def test_stored_groups_that_a_spreadsheet_saved_again(tmp_path):
    table = "Group; Image; Background;\r\nnorth; a; 0;\r\nsouth; b; ;\r\n"
    _, records = read_all(make(tmp_path, pairs("ab", ".", ".", xml("car")) | {"ImageSets/images.csv": table}))
    assert [record.group for record in records] == ["north", "south"]
