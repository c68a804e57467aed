"""What `convert` writes is read back by the programs that people convert for."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest
import yaml
from pycocotools.coco import COCO

from data.folders import BOX, make, pairs, xml
from mao_yolo import api

STEMS = "abcdefghij"
OTHER = ("traffic light", (51, 1, 60, 40))
BOXES = [list(BOX), [50, 0, 60, 40]]
LISTS = {"train": STEMS[:7], "val": STEMS[7:]}


def converted(tmp_path, format, lists=LISTS):
    files = {f"ImageSets/Main/{name}.txt": "\n".join(stems) for name, stems in lists.items()}
    make(tmp_path / "in", files | pairs(STEMS, "Annotations", "JPEGImages", xml("car", OTHER)))
    return api.convert(tmp_path / "in", to=format, out=tmp_path / "out").out


def test_pycocotools_reads_and_scores_coco(tmp_path):
    from pycocotools.cocoeval import COCOeval

    labels = COCO(converted(tmp_path, "coco") / "annotations/instances_val.json")
    assert [image["file_name"] for image in labels.imgs.values()] == ["h.png", "i.png", "j.png"]
    numbers = {category["name"]: number for number, category in labels.cats.items()}
    results = [
        {"image_id": image, "category_id": numbers[name], "bbox": box, "score": 1}
        for image in labels.imgs
        for name, box in (("car", [10, 8, 20, 16]), ("traffic light", [50, 0, 10, 40]))
    ]
    scoring = COCOeval(labels, labels.loadRes(results), "bbox")
    scoring.evaluate(), scoring.accumulate(), scoring.summarize()
    assert scoring.stats[0] == pytest.approx(1)


def test_mmdet_reads_voc(tmp_path):
    import mao_yolo.compat  # noqa: F401  (mmdet needs it)

    # isort: split
    from mmdet.datasets import XMLDataset

    dataset = XMLDataset(
        data_root=str(converted(tmp_path, "voc")),
        ann_file="ImageSets/Main/val.txt",
        data_prefix={"sub_data_root": ""},
        metainfo={"classes": ("traffic light", "car")},
    )
    assert len(dataset) == 3
    image = dataset.get_data_info(0)
    assert cv2.imread(image["img_path"]).shape == (image["height"], image["width"], 3) == (40, 100, 3)
    assert [one["bbox_label"] for one in image["instances"]] == [1, 0]
    # mmdet takes 1 from all four corners, so its boxes end on their last pixel.
    assert np.add([one["bbox"] for one in image["instances"]], (0, 0, 1, 1)).tolist() == BOXES


def test_torchvision_reads_kitti(tmp_path):
    from torchvision.datasets import Kitti

    (tmp_path / "Kitti").mkdir()
    converted(tmp_path, "kitti").rename(tmp_path / "Kitti/raw")
    image, objects = Kitti(tmp_path)[0]
    assert (image.size, [one["type"] for one in objects]) == ((100, 40), ["car", "traffic_light"])
    assert [one["bbox"] for one in objects] == BOXES


ULTRALYTICS = """
import json, sys
from ultralytics import settings
settings.update(sync=False)
from ultralytics.data import utils, YOLODataset
utils.check_font = lambda *arguments: None  # it would download one
data = utils.check_det_dataset(sys.argv[1], autodownload=False)
train, val = (YOLODataset(data[name], data=data, augment=False).labels for name in ("train", "val"))
names = [data["names"][int(number)] for number in val[0]["cls"].ravel()]
print(json.dumps([len(train), len(val), names, val[0]["bboxes"].tolist()]))
"""


@pytest.mark.skipif(not find_spec("ultralytics"), reason="needs Ultralytics, from the extra `peers`")
@pytest.mark.parametrize(("lists", "sizes"), [(LISTS, [7, 3]), ({}, [7, 1])])
def test_ultralytics_reads_yolo(tmp_path, lists, sizes):
    offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(tmp_path)}
    words = sys.executable, "-c", ULTRALYTICS, converted(tmp_path, "yolo", lists) / "data.yaml"
    printed = subprocess.check_output(words, env=os.environ | offline, cwd=tmp_path, text=True)
    *counts, names, boxes = json.loads(printed.splitlines()[-1])
    assert (counts, names) == (sizes, ["car", "traffic light"])
    np.testing.assert_allclose(boxes, [[0.2, 0.4, 0.2, 0.4], [0.55, 0.5, 0.1, 1]], atol=1e-6)


@pytest.mark.parametrize(
    ("lists", "sizes"),
    [
        ({}, {"train": 7, "val": 1, "test": 2}),
        ({"train": STEMS[:8], "test": STEMS[8:]}, {"train": 7, "val": 1, "test": 2}),
        ({"trainval": STEMS[:8], "test": STEMS[8:]}, {"trainval": 8, "train": 8, "val": 2, "test": 2}),
        ({"val": STEMS}, {"train": 9, "val": 1}),
    ],
)
def test_a_data_yaml_always_has_train_and_val(tmp_path, lists, sizes):
    out = converted(tmp_path, "yolo", lists)
    settings = yaml.safe_load((out / "data.yaml").read_text())
    del settings["names"]
    lines = {name: (out / file).read_text().split() for name, file in settings.items()}
    assert {name: len(each) for name, each in lines.items()} == sizes
    assert not set(lines["train"]) & set(lines["val"])
