import json
import os
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from data.folders import BOX, SIZE, YOLO_ROW, coco, kitti, make, read_all, xml
from mao_yolo.core.errors import UserError
from mao_yolo.data import limits

CLEAN = {
    "voc": {"a.xml": xml("行人")},
    "kitti": {"a.txt": kitti("行人")},
    "yolo": {"a.txt": f"0 {YOLO_ROW}\n", "data.yaml": "nc: 1\nnames:\n  0: 行人\n"},
    "darknet": {"a.txt": f"0 {YOLO_ROW}\n", "obj.names": "行人\n"},
    "coco": {"labels.json": json.dumps(json.loads(coco({"行人": 3}, {"a.png": ["行人"]})), indent=1)},
}
SAVED = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n  \n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last newline": str.rstrip,
}


def read_one(root, files, **options):
    dataset, (record,) = read_all(make(root, {"a.png": SIZE, **files}), **options)
    return dataset, record


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", CLEAN)
def test_every_way_of_saving_gives_the_same_box(tmp_path, format, saved):
    files = {name: SAVED[saved](text) for name, text in CLEAN[format].items()}
    dataset, record = read_one(tmp_path / "数据 集", files)
    assert (dataset.format, dataset.classes) == (format.replace("darknet", "yolo"), ("行人",))
    assert (record.size_wh, record.labels.tolist(), record.image.name) == (SIZE, [0], "a.png")
    np.testing.assert_allclose(record.boxes, [BOX])
    assert {problem.kind for problem in dataset.problems} <= {"leak"}


def test_a_locale_without_utf8_changes_nothing(tmp_path):
    make(tmp_path / "数据", {"a.png": SIZE, **CLEAN["darknet"]})
    code = "import sys, mao_yolo.data as d; print(ascii(d.open_dataset(sys.argv[1]).split('all').classes))"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output(
        [sys.executable, "-c", code, tmp_path], env=os.environ | locale, text=True
    )
    assert printed.strip() == ascii(("行人",))


@pytest.mark.parametrize(
    "text",
    [
        xml("car", size=(0, 0)),
        xml("car", size=None),
        xml("car", size=("100.0", "")),
        xml("car", size=("100.0", "40.0")),
        xml((" car\n", ("11.0", " 9 ", "3e1", 24))),
        xml(("car", (11, 9, 30, 24), "<difficult/><truncated>Unspecified</truncated>")),
        xml(("car", (11, 9, 30, 24), "<part><name>wheel</name><bndbox><xmin>1</xmin></bndbox></part>")),
        xml("car").replace("<annotation>", '<annotation xmlns="urn:x"><filename>gone.jpg</filename>'),
        '\n<?xml version="1.0"?>' + xml("car"),
        xml("car").encode("utf-16"),
    ],
)
def test_harmless_xml_variants(tmp_path, text):
    dataset, record = read_one(tmp_path, {"a.xml": text})
    assert (record.names, record.size_wh, record.difficult.tolist()) == (("car",), SIZE, [False])
    assert record.boxes.tolist() == [list(BOX)]
    assert dataset.problems == []


@pytest.mark.parametrize(
    ("corners", "boxes", "kinds"),
    [
        ((0, 0, 101, 40), [[0, 0, 100, 40]], []),
        ((1.5, 1, 10.25, 10), [[0.5, 0, 10.25, 10]], []),
        ((30, 9, 11, 24), [list(BOX)], ["swapped"]),
        ((91, 9, 150, 24), [[90, 8, 100, 24]], ["overhang"]),
        ((20, 9, 20, 24), [], ["no-area"]),
        ((120, 9, 150, 24), [], ["no-area"]),
    ],
)
def test_odd_boxes_are_mended_or_counted(tmp_path, corners, boxes, kinds):
    dataset, record = read_one(tmp_path, {"a.xml": xml(("car", corners))})
    assert record.boxes.tolist() == boxes
    assert len(record.names) == len(record.labels) == len(record.difficult) == len(boxes)
    assert [(p.kind, p.file.name, p.boxes) for p in dataset.problems] == [(k, "a.xml", 1) for k in kinds]


def test_labels_only_keeps_boxes_as_stated_and_needs_no_image(tmp_path):
    make(tmp_path, {"a.xml": xml(("car", (0, 1, 150, 24)), ("car", (5, 5, 5, 5)))})
    _, (record,) = read_all(tmp_path, labels_only=True)
    assert record.image is None
    assert record.boxes.tolist() == [[-1, 0, 150, 24], [4, 4, 5, 5]]


def test_flags(tmp_path):
    flagged = ("car", (11, 9, 30, 24), "<Difficult>true</Difficult><truncated>1</truncated>")
    _, record = read_one(tmp_path / "v", {"a.xml": xml(flagged, "car")})
    assert (record.wanted.tolist(), record.truncation.tolist()) == ([False, True], [1, 0])
    _, record = read_one(tmp_path / "k", {"a.txt": kitti("traffic light", truncation=0.25, occlusion=2)})
    assert (record.names, record.truncation[0], record.occlusion[0]) == (("traffic light",), 0.25, 2)
    _, record = read_one(tmp_path / "c", {"c.json": coco({"car": 1}, {"a.png": ["car"]}, area=99, iscrowd=1)})
    assert (record.id, record.area.tolist(), record.crowd.tolist()) == ("1", [99], [True])


def test_yolo_polygons_key_points_and_names_that_yaml_would_convert(tmp_path):
    files = {"a.txt": "1.0 0.1 0.2 0.3 0.2 0.2 0.6\n", "data.yaml": "names: [no, 01]"}
    dataset, record = read_one(tmp_path / "polygon", files)
    assert (dataset.classes, record.names) == (("no", "01"), ("01",))
    np.testing.assert_allclose(record.boxes, [BOX])
    files = {"a.txt": f"0 {YOLO_ROW} 0.9 0.9 2\n", "data.yaml": "names: [hand]\nkpt_shape: [1, 3]"}
    np.testing.assert_allclose(read_one(tmp_path / "pose", files)[1].boxes, [BOX])


def test_yolo_without_names_goes_by_numbers_and_says_so(tmp_path):
    dataset, _ = read_one(tmp_path, {"a.txt": f"10 {YOLO_ROW}\n2 {YOLO_ROW}\n"})
    assert dataset.classes == ("2", "10")
    assert [problem.kind for problem in dataset.problems] == ["no-names"]


def test_names_that_look_the_same_are_one_class(tmp_path):
    names = ("café au lait", unicodedata.normalize("NFD", "café au lait"), "café\xa0au  lait")
    assert read_one(tmp_path, {"a.xml": xml(*names)})[0].classes == ("café au lait",)


ENTITIES = '<!DOCTYPE a [<!ENTITY x "y">]>'
NAMES = {"classes.txt": "car\n"}
CAR = ({"car": 1}, {"a.png": ["car"]})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.xml": xml("car")[:-30]}, "a.xml: is cut off"),
        ({"a.xml": xml(("car", ("", 1, 2, 3)))}, "a.xml: object 1's <xmin> is missing"),
        ({"a.xml": xml(("car", ("1,5", 1, 2, 3)))}, '"1,5".*decimals with a point'),
        ({"a.xml": xml(("car", ("nan", 1, 2, 3)))}, '"nan"'),
        ({"a.xml": xml("")}, "object 1 has no <name>"),
        ({"a.xml": ('<?xml version="1.0" encoding="gbk"?>' + xml("车")).encode("gbk")}, "Save it as UTF-8"),
        ({"a.xml": ENTITIES + xml("&x;")}, "declares XML entities"),
        ({"a.xml": "<annotation>" + "<a>" * 5000 + "</a>" * 5000 + "</annotation>"}, "limit of 32"),
        ({"a.xml": xml("car") + " " * limits.MAX_LABEL_BYTES}, "limit for such a file is 16 MiB"),
        ({"a.xml": xml("car", size=(40, 100))}, "states the size 40x100, but the image is 100x40.*EXIF"),
        ({"a.xml": xml(("car", (1, 1, 180, 70)), size=(200, 80))}, "resized or cropped after labelling"),
        ({"a.txt": kitti("Car") + "Car 0 0\n"}, "a.txt: line 2 is not KITTI's row"),
        ({"a.txt": kitti("limit 30")}, '"30" could be a truncation'),
        ({"a.txt": kitti("Car").encode("utf-16")}, "a.txt: is not UTF-8"),
        ({"a.txt": kitti("Car") * (limits.MAX_BOXES + 1)}, "20,001 boxes in one image"),
        ({"a.txt": f"1 {YOLO_ROW}", **NAMES}, "line 1 has class 1, but classes.txt names classes 0 to 0"),
        ({"a.txt": "0 20 16 20 16", **NAMES}, "holds 20, but YOLO's boxes are fractions"),
        ({"a.txt": f"0 {YOLO_ROW} 0.9", **NAMES}, "line 1 has 6 fields"),
        ({"a.txt": f"0 {YOLO_ROW}", "data.yaml": "nc: 2\nnames: [car]"}, "data.yaml: `nc` is 2"),
        ({"a.txt": f"0 {YOLO_ROW}", "data.yaml": "names: [car"}, "data.yaml: is not valid YAML"),
        ({"a.txt": f"0 {YOLO_ROW}", "x.names": "bus", **NAMES}, "lists other classes"),
        ({"c.json": coco(*CAR)[:-9]}, "c.json: is cut off"),
        ({"c.json": '{"images": ' + "[" * 100_000}, "nested too deeply"),
        ({"c.json": coco(*CAR, bbox=[1, 2])}, 'no "bbox" of four numbers'),
        ({"c.json": coco(*CAR, category_id=9)}, '"category_id" 9, which "categories" lacks'),
        (
            {"c.json": coco({"a": 1}, {"a.png": ["a"], "b.png": []}).replace('"id": 2', '"id": 1')},
            "have the id 1",
        ),
        ({"a.xml": xml("car"), "a.png": b"<html>"}, "a.png: not a readable image"),
        ({"a.xml": xml("car"), "a.jpg": SIZE}, "a.xml: could belong to"),
        ({"notes.txt": "nothing here"}, "found no labels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_are_named(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        read_one(tmp_path, files)


def test_all_faults_come_in_one_error(tmp_path):
    files = {
        "a.xml": xml("car")[:-30],
        "b.xml": xml("car", size=(40, 100)),
        "c.xml": xml("car"),
        "c.png": b"",
    }
    with pytest.raises(UserError) as raised:
        read_all(make(tmp_path, {"a.png": SIZE, "b.png": SIZE, **files}))
    named = [line.partition(": ")[0] for line in str(raised.value).splitlines()]
    assert named == [str(tmp_path / name) for name in ("a.xml", "b.xml", "c.png")]


def test_boxes_are_in_the_upright_image(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (100, 40)).save(tmp_path / "a.jpg", exif=exif)
    _, (record,) = read_all(make(tmp_path, {"a.txt": "0 0.5 0.75 0.5 0.5", **NAMES}))
    assert (record.size_wh, record.boxes.tolist()) == ((40, 100), [[10, 50, 30, 100]])
    with pytest.raises(UserError, match="without its EXIF rotation"):
        read_all(make(tmp_path, {"a.xml": xml("car", size=(100, 40))}))


def test_a_wrong_size_is_a_warning_while_the_boxes_fit(tmp_path):
    dataset, record = read_one(tmp_path, {"a.xml": xml("car", size=(120, 40))})
    assert (record.size_wh, record.boxes.tolist()) == (SIZE, [list(BOX)])
    assert "states the size 120x40, but the image is 100x40" in dataset.problems[0].message


@given(st.sampled_from(sorted(CLEAN)), st.data())
def test_damaged_labels_give_valid_boxes_or_a_message(tmp_path_factory, format, data):
    files = {name: text.encode() for name, text in CLEAN[format].items()}
    name = data.draw(st.sampled_from(sorted(files)))
    start = data.draw(st.integers(0, len(files[name])))
    junk = data.draw(
        st.binary(max_size=3) | st.sampled_from([b"-", b"9e9", b"[]", b"null", b" ", b'"', b"0"])
    )
    files[name] = files[name][:start] + junk + files[name][start + data.draw(st.integers(0, 4)) :]
    try:
        dataset, record = read_one(tmp_path_factory.mktemp("damaged"), files)
    except UserError as error:
        assert "damaged" in str(error)  # it names the file or the folder
    else:
        assert (record.boxes[:, :2] < record.boxes[:, 2:]).all()
        assert ((record.boxes >= 0) & (record.boxes <= SIZE * 2)).all()
        assert [dataset.classes[label] for label in record.labels] == list(record.names)
