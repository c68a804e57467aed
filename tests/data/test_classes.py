import pytest

from data.folders import SIZE, kitti, make, pairs, read_all, xml
from mao_yolo.core.annotations import LEFT_OUT
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset

TYPES = ("Car", "Van", "Truck", "Pedestrian", "Person_sitting", "Cyclist", "Tram", "Misc", "DontCare")
X = LEFT_OUT


@pytest.mark.parametrize(
    ("options", "preset", "classes", "labels"),
    [
        ({}, "kitti", "Person Car", [1, 1, 1, 0, 0, 0, X, X, X]),
        ({"preset": "voc"}, "kitti", "Person Car", [1, 1, 1, 0, 0, 0, X, X, X]),
        ({"preset": "kitti3"}, "kitti3", "Car Pedestrian Cyclist", [0, X, X, 1, X, 2, X, X, X]),
        ({"classes": ["Car", "Person"]}, "kitti", "Car Person", [0, 0, 0, 1, 1, 1, X, X, X]),
        (
            {"classes": ["Cyclist", "Car", "Pedestrian"]},
            "kitti3",
            "Cyclist Car Pedestrian",
            [1, X, X, 2, X, 0, X, X, X],
        ),
        (
            {"class_map": {"Tram": "Car", "Cyclist": "Cyclist"}},
            "kitti",
            "Person Car Cyclist",
            [1, 1, 1, 0, 0, 2, 1, X, X],
        ),
        ({"class_map": {"Person": None, "Car": "Auto"}}, "kitti", "Auto", [0, 0, 0, X, X, X, X, X, X]),
    ],
)
def test_kitti_types(tmp_path, options, preset, classes, labels):
    dataset, (record,) = read_all(make(tmp_path, {"a.txt": kitti(*TYPES), "a.png": SIZE}), **options)
    assert (dataset.preset, dataset.classes) == (preset, tuple(classes.split()))
    assert dataset.protocol == ("kitti" if preset == "kitti3" else "voc12")
    assert (record.names, record.labels.tolist()) == (TYPES, labels)


def test_a_frame_with_only_dontcare_is_kept(tmp_path):
    _, (record,) = read_all(make(tmp_path, {"a.txt": kitti("DontCare"), "a.png": SIZE}))
    assert (record.names, record.wanted.tolist()) == (("DontCare",), [False])


def test_other_names_make_kitti_files_ordinary_data(tmp_path):
    make(tmp_path, {"a.txt": kitti("Car", "vann", "DontCare"), "a.png": SIZE})
    dataset, _ = read_all(tmp_path, preset="kitti")
    assert (dataset.preset, dataset.classes) == (None, ("Car", "DontCare", "vann"))
    assert "names that KITTI lacks (vann)" in dataset.problems[0].message
    dataset, (record,) = read_all(tmp_path, class_map={"vann": "Van"})
    assert (dataset.classes, record.labels.tolist()) == (("Person", "Car"), [1, 1, X])


def test_own_data_in_a_folder_called_voc2007_keeps_its_classes(tmp_path):
    dataset = open_dataset(
        make(tmp_path, pairs("a", "VOC2007/Annotations", "VOC2007/JPEGImages", xml("person")))
    )
    assert (dataset.preset, dataset.classes, dataset.protocol) == (None, ("person",), "voc12")


def test_classes_are_the_same_in_every_split(tmp_path):
    dataset = open_dataset(
        make(tmp_path, pairs("a", "train", "train", xml("dog")) | pairs("b", "val", "val", xml("cat")))
    )
    assert dataset.split("train").classes == dataset.split("val").classes == ("cat", "dog")
    assert dataset.split("train").annotations[0].labels.tolist() == [1]


def test_a_name_that_the_model_lacks(tmp_path):
    make(tmp_path, pairs("ab", ".", ".", xml("car", "car", "Person")))
    with pytest.raises(UserError) as raised:
        read_all(tmp_path, classes=("Person", "Car"))
    assert str(raised.value) == (
        f'{tmp_path / "a.xml"}: class "car" is not among the model\'s classes (Person, Car).\n'
        "4 boxes in 2 files have it. To merge it, add --class-map car=Car."
    )
    _, records = read_all(tmp_path, classes=("Person", "Car"), class_map={"car": "Car"})
    assert records[0].labels.tolist() == [1, 1, 0]
    with pytest.raises(UserError, match=r'Write \("Car",\)'):
        open_dataset(tmp_path, classes="Car")


def test_two_spellings_must_be_settled(tmp_path):
    make(tmp_path, pairs("a", ".", ".", xml("Car", "Car")) | pairs("b", ".", ".", xml("car")))
    with pytest.raises(UserError, match=r'(?s)b\.xml: class "car" differs from "Car".*--class-map car=Car'):
        read_all(tmp_path)
    assert read_all(tmp_path, class_map={"car": "Car"})[0].classes == ("Car",)
    assert read_all(tmp_path, class_map={"car": "car"})[0].classes == ("Car", "car")


def test_dropped_boxes_and_idle_mappings_are_told(tmp_path):
    make(tmp_path, pairs("ab", ".", ".", xml("cat", "dog")))
    dataset, records = read_all(tmp_path, class_map={"cat": None, "dgo": "x"})
    assert (dataset.classes, records[0].labels.tolist()) == (("dog",), [X, 0])
    idle, dropped = (problem.message for problem in dataset.problems)
    assert "Did you mean dog" in idle
    assert "2 boxes in 2 files" in dropped
