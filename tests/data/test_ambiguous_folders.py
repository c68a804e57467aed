"""Folders in which the nearest guess would pair labels with the wrong images, or leak."""

import json

import numpy as np
import pytest

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import write_image
from mao_yolo.data import open_dataset

XML = "<annotation><object><name>a</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox></object></annotation>"  # noqa: E501


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        write_image(root / name, np.zeros((20, 20, 3), np.uint8)) if text is None else (
            root / name
        ).write_text(text)
    return root


def coco(*names):
    images = [{"id": i, "file_name": name} for i, name in enumerate(names)]
    boxes = [{"image_id": i, "category_id": 1, "bbox": [1, 1, 5, 5]} for i in range(len(names))]
    return json.dumps({"images": images, "annotations": boxes, "categories": [{"id": 1, "name": "a"}]})


def yolo(folder, *stems):
    return {
        name: text
        for stem in stems
        for name, text in (
            (f"{folder}/{stem}.jpg", None),
            (f"{folder.replace('images', 'labels')}/{stem}.txt", "0 .5 .5 .2 .2"),
        )
    }


@pytest.mark.parametrize("prefix", ["train/", ""])
def test_a_coco_entry_without_its_image_does_not_take_a_namesake(tmp_path, prefix):
    labels = {"train.json": coco(f"{prefix}1.jpg", f"{prefix}3.jpg"), "val.json": coco("val/3.jpg")}
    dataset = open_dataset(write(tmp_path, {"train/1.jpg": None, "val/3.jpg": None, **labels}))
    assert [each.image for each in dataset.split("train").annotations] == [tmp_path / "train/1.jpg"]
    assert [each.image for each in dataset.split("val").annotations] == [tmp_path / "val/3.jpg"]
    assert [(problem.kind, problem.boxes) for problem in dataset.problems] == [("no-image", 1)]


def test_two_stale_coco_names_for_one_image_are_refused(tmp_path):
    write(tmp_path, {"images/3.jpg": None, "labels.json": coco("left/3.jpg", "right/3.jpg")})
    with pytest.raises(UserError, match="could both be"):
        open_dataset(tmp_path).split("all")


def test_a_valid_path_in_data_yaml_is_not_swapped_for_a_local_one(tmp_path):
    write(tmp_path, yolo("a/images/train", 1) | yolo("a/images/val", 2) | yolo("b/images/train", 3, 4))
    settings = tmp_path / "a/data.yaml"
    settings.write_text("names: [x]\ntrain: [images/train, ../b/images/train]\nval: images/val")
    assert [each.id for each in open_dataset(settings).split("train").annotations] == ["1", "3", "4"]
    with pytest.raises(UserError, match="outside the folder"):
        open_dataset(tmp_path / "a")
    settings.write_text(f"names: [x]\npath: {tmp_path / 'b'}\ntrain: images/train")
    with pytest.raises(UserError, match=r"could be .*b/images/train.*a/images/train"):
        open_dataset(settings)


def test_images_labelled_in_a_second_format_are_not_lost(tmp_path):
    write(tmp_path, {"1.jpg": None, "1.xml": XML, "2.jpg": None, "2.txt": "0 .5 .5 .2 .2"})
    with pytest.raises(UserError, match=r"2\.txt.*1 file of yolo labels"):
        open_dataset(tmp_path).split("all")


def test_own_vehicles_in_kittis_format_are_not_merged(tmp_path):
    rows = "".join(f"{name} 0 0 0 1 1 9 9\n" for name in ("Car", "Van", "Misc"))
    write(tmp_path, {"image_2/1.png": None, "label_2/1.txt": rows})
    assert open_dataset(tmp_path).classes == ("Car", "Misc", "Van")
    assert open_dataset(tmp_path, classes=("Person", "Car")).split("all").annotations[0].labels.tolist() == [
        1,
        1,
        -1,
    ]


def test_training_images_in_the_test_split_are_reported(tmp_path):
    lists = {"ImageSets/train.txt": "1\n2", "ImageSets/val.txt": "3", "ImageSets/test.txt": "2\n4"}
    write(tmp_path, yolo("images", 1, 2, 3, 4) | lists)
    assert any(
        '"test" has 1 of its 2 images also in "train"' in str(p) for p in open_dataset(tmp_path).problems
    )


@pytest.mark.parametrize("seed", range(5))
def test_every_made_part_has_objects(tmp_path, seed):
    write(tmp_path, yolo("images", *range(12)) | {f"labels/{stem}.txt": "" for stem in range(7)})
    dataset = open_dataset(tmp_path, seed=seed)
    assert all(any(each.names for each in dataset.split(name).annotations) for name in dataset.made_split)


def test_an_extended_split_moves_no_image(tmp_path):
    before = open_dataset(write(tmp_path, yolo("images", *range(40)))).made_split
    after = open_dataset(
        write(tmp_path, yolo("images", *range(50))), saved_split=before, extend_split=True
    ).made_split
    assert all(set(before[name]) < set(after[name]) for name in before)
    assert {name: len(keys) for name, keys in after.items()} == {"train": 35, "val": 5, "test": 10}
