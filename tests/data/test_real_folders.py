import numpy as np
import pytest
from pycocotools.coco import COCO

from mao_yolo.data import open_dataset


def boxes_by_image(root, images):
    dataset = open_dataset(root, images=images)
    return {
        record.image.stem: sorted(zip(record.names, record.boxes.tolist(), strict=True))
        for record in dataset.split("all").annotations
    }


@pytest.mark.parametrize("form", ["coco", "yolo"])
def test_three_forms_of_the_same_labels_agree(real_data, form):
    top = real_data / "same-100-images"
    expected, found = boxes_by_image(top / "voc", top / "images"), boxes_by_image(top / form, top / "images")
    assert sum(map(len, expected.values())) == sum(map(len, found.values())) == 273
    for stem, objects in expected.items():
        for name, box in objects:
            assert (
                min(np.abs(np.subtract(box, its)).max() for other, its in found[stem] if other == name)
                <= 1.01
            )


def test_coco_labels_equal_pycocotools(real_data):
    file = real_data / "oracles/coco100/sampled_gts_bbox_area.json"
    split, reference = open_dataset(file, labels_only=True).split("all"), COCO(file)
    assert len(split) == 100
    for record in split.annotations:
        objects = reference.imgToAnns[int(record.id)]
        assert record.boxes.tolist() == [
            [x, y, x + w, y + h] for x, y, w, h in (one["bbox"] for one in objects)
        ]
        assert [split.category_ids[label] for label in record.labels] == [
            one["category_id"] for one in objects
        ]


@pytest.mark.parametrize(
    ("folder", "preset", "sizes", "kinds"),
    [
        ("kitti", "kitti", (514, 446), []),
        ("voc", "voc", (469, 287), []),
        ("bccd", None, (205, 87), ["no-area"] * 2),
        ("odd-files/roboflow-yolo", None, (32, 3), []),
    ],
)
def test_folders_as_downloaded(real_data, folder, preset, sizes, kinds):
    dataset = open_dataset(real_data / folder)
    assert (len(dataset.split(dataset.train_split)), len(dataset.split(dataset.val_split))) == sizes
    assert (dataset.preset, [problem.kind for problem in dataset.problems]) == (preset, kinds)


def test_kittis_mapping_gives_drives_that_its_usual_split_keeps_apart(real_data):
    dataset = open_dataset(real_data / "kitti", labels_only=True)
    train, val = ({record.group for record in dataset.split(name).annotations} for name in ("train", "val"))
    assert all("_drive_" in drive for drive in train | val)
    assert not train & val


def test_odd_files(real_data, cli):
    for folder in (real_data / "odd-files").iterdir():
        if folder.name == "exif":
            continue
        result = cli("check", folder)
        messages = [problem["message"] for problem in result["problems"] if problem["kind"] == "size"]
        assert result["usable"]
        assert len(messages) == (2 if folder.name == "xml-size-differs-from-image" else 0)
        if xmls := list(folder.glob("*.xml")):
            assert result["boxes"] == sum(path.read_bytes().count(b"<object>") for path in xmls)
