import json

import pytest

from data.folders import SIZE, YOLO_ROW, coco, ids, kitti, make, pairs, read_all, xml
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset
from mao_yolo.data.presets import PRESETS

ROW = f"0 {YOLO_ROW}\n"


def defaults(dataset):
    return dataset.train_split, dataset.val_split, dataset.test_split


@pytest.fixture
def devkit(tmp_path):
    files, every_class = {}, xml(*PRESETS["voc"].classes)
    for year, stems, lists in (
        ("2007", "abc", {"trainval": "a\n\nb\n", "train": "a", "val": "b", "test": "c", "cat_train": "a -1"}),
        ("2012", "de", {"trainval": "d\r\ne", "train": "d", "val": "e", "test": "x\ny"}),
    ):
        top = f"VOCdevkit/VOC{year}"
        files |= pairs(stems, f"{top}/Annotations", f"{top}/JPEGImages", every_class)
        files |= {f"{top}/ImageSets/Main/{name}.txt": text for name, text in lists.items()}
        files |= {f"{top}/SegmentationClass/{stems[0]}.png": SIZE, f"{top}/ImageSets/Layout/train.txt": "z 1"}
    return make(tmp_path, files)


@pytest.mark.parametrize(
    ("inside", "trainval"), [("", "abde"), ("VOCdevkit", "abde"), ("VOCdevkit/VOC2007", "ab")]
)
def test_vocdevkit(devkit, inside, trainval):
    dataset = open_dataset(devkit / inside)
    assert (dataset.preset, dataset.protocol, dataset.made_split) == ("voc", "voc07", None)
    assert defaults(dataset) == ("trainval", "test", "test")
    assert sorted(dataset.split_names) == ["test", "train", "trainval", "val"]
    assert (ids(dataset, "trainval"), ids(dataset, "test")) == (list(trainval), ["c"])
    assert dataset.split("test").annotations[0].image.parent.name == "JPEGImages"
    assert dataset.problems == []


def test_a_fault_in_one_split_does_not_stop_another(devkit):
    make(devkit, {"VOCdevkit/VOC2007/Annotations/a.xml": "<annotation>"})
    dataset = open_dataset(devkit)
    assert ids(dataset, "test") == ["c"]
    with pytest.raises(UserError, match=r"a\.xml: is cut off"):
        dataset.split("trainval")
    with pytest.raises(UserError, match="Did you mean test"):
        dataset.split("tset")


def test_a_listed_image_without_labels_is_an_error(devkit):
    (devkit / "VOCdevkit/VOC2012/Annotations/e.xml").unlink()
    with pytest.raises(UserError, match=r'trainval\.txt: lists "e", for which no labels were found'):
        open_dataset(devkit).split("trainval")


@pytest.mark.parametrize("test_list", ["000000\n000001\n000002\n", "000000\n"])
def test_kittis_unlabelled_frames_are_never_scored(tmp_path, test_list):
    stems = ["000000", "000001"]
    files = pairs(stems, "training/label_2", "training/image_2", kitti("Car"), ".txt")
    files |= {
        f"{folder}/{stem}.png": SIZE for folder in ("testing/image_2", "training/image_3") for stem in stems
    }
    files |= {"training/calib/000000.txt": "P0: " + "7.2e+02 " * 12, "ImageSets/test.txt": test_list}
    dataset = open_dataset(
        make(tmp_path, files | {"ImageSets/train.txt": stems[0], "ImageSets/val.txt": stems[1]})
    )
    assert (dataset.split_names, defaults(dataset)) == (("train", "val"), ("train", "val", "val"))
    assert dataset.split("val").annotations[0].image == tmp_path / "training/image_2/000001.png"
    (tmp_path / "training/image_2/000001.png").unlink()
    with pytest.raises(UserError, match="not their images"):
        open_dataset(tmp_path).split("val")


@pytest.mark.parametrize("layout", ["{split}/{role}", "{role}/{split}"])
@pytest.mark.parametrize("entry", ["", "C:\\Users\\me\\set\\{path}", "../{path}", "/gone/{path}"])
def test_yolo_folders_with_the_same_stems_and_stale_paths(tmp_path, layout, entry):
    files, settings = {}, "names: [car]\n"
    for key, split, stems in (("train", "train", "12"), ("val", "valid", "1")):
        labels, images = (layout.format(split=split, role=role) for role in ("labels", "images"))
        files |= pairs(stems, labels, images, ROW, ".txt")
        settings += f"{key}: {entry.format(path=images)}\n"
    make(tmp_path, files | {"data.yaml": settings})
    for root in (tmp_path, tmp_path / "data.yaml"):
        dataset = open_dataset(root)
        assert (ids(dataset, "train"), ids(dataset, "val")) == (["1", "2"], ["1"])
        assert "valid" in dataset.split("val").annotations[0].image.parts
        assert dataset.problems == []


def test_a_data_yaml_apart_from_its_data(tmp_path):
    files = pairs("ab", "set/labels/day", "set/images/day", ROW, ".txt")
    files |= pairs("c", "set/labels/night", "set/images/night", ROW, ".txt")
    settings = "path: ../set\ntrain: images/day\nval: [images/night]\nnames: [car]"
    dataset = open_dataset(make(tmp_path, files | {"configs/mine.yaml": settings}) / "configs/mine.yaml")
    assert (ids(dataset, "train"), ids(dataset, "val")) == (["a", "b"], ["c"])


def test_darknet_lists_of_paths_tell_equal_stems_apart(tmp_path):
    files = pairs("1", "one", "one", ROW, ".txt") | pairs("1", "two", "two", ROW, ".txt")
    files |= {"obj.names": "car", "train.txt": "data\\one\\1.jpg", "valid.txt": "data/two/1.jpg"}
    assert open_dataset(make(tmp_path, files)).split("val").annotations[0].image == tmp_path / "two/1.png"


def test_ids_are_unique_where_stems_repeat(tmp_path):
    files = pairs("1", "gt/one", "frames/one", xml("car")) | pairs("1", "gt/two", "frames/two", xml("car"))
    _, records = read_all(make(tmp_path, files))
    assert [(one.id, one.image.parent.name) for one in records] == [("gt/one/1", "one"), ("gt/two/1", "two")]


def test_images_apart_and_in_any_case(tmp_path):
    make(tmp_path, {"xmls/img.v1.XML": xml("car"), "far/away/IMG.v1.JPEG": SIZE, "xmls/._img.v1.XML": b"\0"})
    (tmp_path / "far/loop").symlink_to(tmp_path / "far")
    _, (record,) = read_all(tmp_path / "xmls", images=tmp_path / "far")
    assert (record.id, record.image) == ("img.v1", tmp_path / "far/away/IMG.v1.JPEG")


def test_missing_folders_and_images(tmp_path):
    with pytest.raises(UserError, match="no such folder"):
        open_dataset(tmp_path / "gone")
    with pytest.raises(UserError, match="--images DIR"):
        read_all(make(tmp_path, {"a.xml": xml("car"), "b.xml": xml("car", "car")}))
    dataset, records = read_all(make(tmp_path, {"a.png": SIZE}))
    assert [record.id for record in records] == ["a"]
    assert [(p.file.name, p.kind, p.boxes) for p in dataset.problems] == [("b.xml", "no-image", 2)]


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ({"a.txt": ROW, "b.txt": "", "classes.txt": "car"}, "abc"),
        ({"a.xml": xml("car"), "b.xml": xml()}, "ab"),
    ],
)
def test_empty_labels_are_kept_and_missing_ones_reported(tmp_path, files, kept):
    dataset, records = read_all(make(tmp_path, files | {f"{stem}.png": SIZE for stem in "abc"}))
    assert [(one.id, len(one.boxes)) for one in records] == [(stem, int(stem == "a")) for stem in kept]
    assert records[1].boxes.shape == (0, 4)
    assert [(problem.file.name, problem.kind) for problem in dataset.problems] == [("c.png", "no-label-file")]


def test_coco_classes_go_by_name_in_every_file(tmp_path):
    files = {
        "annotations/instances_train2017.json": coco({"Person": 1, "Car": 2}, {"1.png": ["Car"]}),
        "annotations/instances_val2017.json": coco({"Car": 1, "Person": 7}, {"1.png": ["Car"]}),
        "annotations/captions_val2017.json": '{"images": [], "annotations": [{"caption": "a car"}]}',
        "results.json": coco({"Car": 1}, {"1.png": ["Car"]}, score=0.5),
    }
    make(tmp_path, files | {"train2017/1.png": SIZE, "val2017/1.png": SIZE})
    dataset = open_dataset(tmp_path)
    assert (dataset.classes, dataset.split_names) == (("Person", "Car"), ("train", "val"))
    for name, category_ids in (("train", (1, 2)), ("val", (7, 1))):
        split = dataset.split(name)
        assert (split.category_ids, split.annotations[0].labels.tolist()) == (category_ids, [1])
        assert split.annotations[0].image == tmp_path / f"{name}2017/1.png"
    alone = open_dataset(tmp_path / "annotations/instances_val2017.json")
    assert alone.split(alone.test_split).annotations[0].image == tmp_path / "val2017/1.png"


@pytest.mark.parametrize("dummy", ["things", "car"])
def test_roboflows_dummy_category(tmp_path, dummy):
    content = json.loads(coco({"car": 1}, {"a.png": ["car"]}))
    content["categories"] = [
        {"id": 0, "name": dummy, "supercategory": "none"},
        {"id": 1, "name": "car", "supercategory": dummy},
    ]
    make(tmp_path, {"test/_annotations.coco.json": json.dumps(content), "test/a.png": SIZE})
    for root in (tmp_path, tmp_path / "test"):
        split = open_dataset(root).split("test")
        assert (split.classes, split.category_ids, len(split)) == (("car",), (1,), 1)


def test_coco_boxes_of_unknown_images_are_counted(tmp_path):
    dataset, _ = read_all(
        make(tmp_path, {"c.json": coco({"a": 1}, {"a.png": ["a", "a"]}, image_id=5), "a.png": SIZE})
    )
    assert [(problem.kind, problem.boxes) for problem in dataset.problems] == [("no-image", 2)]


def test_two_formats_in_one_folder(tmp_path):
    files = pairs("a", "Annotations", "images", xml("car")) | {"labels/a.txt": ROW}
    dataset, _ = read_all(make(tmp_path, files))
    assert (dataset.format, [problem.kind for problem in dataset.problems]) == ("voc", ["two-formats"])
    assert read_all(tmp_path / "labels")[0].format == "yolo"


def test_other_json_does_not_hide_the_labels(tmp_path):
    files = pairs("a", "labels", "images", ROW, ".txt") | {"about.json": '{"categories": ["traffic"]}'}
    assert open_dataset(make(tmp_path, files)).format == "yolo"
