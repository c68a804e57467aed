import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycocotools.coco import COCO

from data.folders import SIZE, coco, ids, kitti, make, pairs, read_all, xml
from mao_yolo.data import open_dataset
from mao_yolo.data.convert import convert_dataset

FORMATS = ("voc", "kitti", "yolo", "coco")


def span(size):
    return st.tuples(st.integers(1, 50 * size), st.integers(150, 50 * size)).map(
        lambda pair: (max(pair[0], 100) / 100, (max(pair[0], 100) + pair[1] - 100) / 100)
    )


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(st.sampled_from(["no", "a<b", "行人", "7"]), span(100), span(40)), min_size=1, max_size=4
    ),
    st.permutations(FORMATS),
)
def test_boxes_survive_a_trip_through_every_format(tmp_path_factory, objects, route):
    top = tmp_path_factory.mktemp("trip")
    stated = [(name.replace("<", "&lt;"), (x[0], y[0], x[1], y[1])) for name, x, y in objects]
    root = make(top / "start", pairs(["a.1"], ".", ".", xml(*stated)) | pairs(["empty"], ".", ".", xml()))
    _, before = read_all(root)
    for format in route:
        convert_dataset(root, root := top / format, format)
        dataset = open_dataset(root)
        found = dataset.read(dataset.source.samples).records.values()
        after = sorted(found, key=lambda record: record.image.name)
        assert dataset.format == format
        for old, new in zip(before, after, strict=True):
            assert (new.names, new.image.read_bytes()) == (old.names, old.image.read_bytes())
            np.testing.assert_allclose(new.boxes, old.boxes, atol=0.011)


@pytest.mark.parametrize("format", FORMATS)
def test_splits_survive(tmp_path, format):
    lists = {"train": "a\nb", "val": "c", "trainval": "a\nb\nc", "night": "b"}
    files = {f"ImageSets/Main/{name}.txt": text for name, text in lists.items()}
    make(tmp_path / "in", files | pairs("abcd", "Annotations", "JPEGImages", xml("car")))
    convert_dataset(tmp_path / "in", tmp_path / "out", format, link=True)
    dataset = open_dataset(tmp_path / "out")
    assert {
        name: "\n".join(one.image.stem for one in dataset.split(name).annotations) for name in lists
    } == lists
    assert len(dataset.source.samples) == 4


def test_equal_stems_get_files_of_their_own(tmp_path):
    make(tmp_path / "in", pairs("1", "train", "train", xml("cat")) | pairs("1", "val", "val", xml("dog")))
    convert_dataset(tmp_path / "in", tmp_path / "out", "yolo")
    dataset = open_dataset(tmp_path / "out")
    assert (ids(dataset, "val"), dataset.split("val").annotations[0].names) == (["val_1"], ("dog",))


def test_the_written_files_by_hand(tmp_path):
    make(tmp_path / "in", pairs("a", ".", ".", xml("car", "bus", "auto")))
    for format in FORMATS:
        convert_dataset(tmp_path / "in", tmp_path / format, format, class_map={"bus": None, "auto": "car"})
    assert (tmp_path / "yolo/labels/a.txt").read_text() == "0 0.200000 0.400000 0.200000 0.400000\n" * 2
    row = "car 0.00 0 -10 10.00 8.00 30.00 24.00 -1 -1 -1 -1000 -1000 -1000 -10\n"
    assert (tmp_path / "kitti/training/label_2/a.txt").read_text() == row * 2
    corners = "<xmin>11</xmin><ymin>9</ymin><xmax>30</xmax><ymax>24</ymax>"
    assert "".join((tmp_path / "voc/Annotations/a.xml").read_text().split()).count(corners) == 2
    objects = COCO(tmp_path / "coco/annotations/instances.json").imgToAnns[1]
    assert [(one["bbox"], one["area"], one["category_id"]) for one in objects] == [
        ([10, 8, 20, 16], 320, 1)
    ] * 2


DIFFICULT = {"a.xml": xml(("red car", (11, 9, 30, 24), "<difficult>1</difficult>"))}
HIDDEN = {"a.txt": kitti("Van", truncation=0.5, occlusion=1)}
CROWD = {"c.json": coco({"car": 1}, {"a.png": ["car"]}, iscrowd=1, area=9)}


@pytest.mark.parametrize(
    ("files", "format", "lost"),
    [
        (DIFFICULT, "voc", []),
        (DIFFICULT, "kitti", ["difficult", "spaces in the class name"]),
        (HIDDEN, "kitti", []),
        (HIDDEN, "voc", ["occlusion", "truncation"]),
        (HIDDEN, "yolo", ["occlusion", "truncated", "truncation"]),
        (CROWD, "coco", []),
        (CROWD, "voc", ["crowd", "area"]),
    ],
)
def test_flags_are_kept_or_reported(tmp_path, cli, files, format, lost):
    root = make(tmp_path / "in", files | {"a.png": SIZE})
    assert cli("convert", root, "--to", format, "--out", tmp_path / "out")["lost"] == dict.fromkeys(lost, 1)
    if not lost:
        (old,), (new,) = read_all(root)[1], read_all(tmp_path / "out")[1]
        for flag in ("names", "difficult", "crowd", "occlusion", "truncation", "area"):
            np.testing.assert_array_equal(getattr(new, flag), getattr(old, flag))


def test_nothing_is_replaced_or_left_half_written(tmp_path, cli_error):
    root = make(tmp_path / "in", pairs("a", ".", ".", xml("car")))
    make(tmp_path, {"used/mine.txt": "keep"})
    assert "there already" in cli_error("convert", root, "--to", "yolo", "--out", tmp_path / "used")
    assert "is inside" in cli_error("convert", root, "--to", "yolo", "--out", root / "yolo")
    make(root, {"a.png": b""})
    assert "not a readable image" in cli_error("convert", root, "--to", "yolo", "--out", tmp_path / "new")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "used"]
