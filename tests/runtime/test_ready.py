"""Makers' weights, `*_coco` configs and `coco` as models."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from mmdet.evaluation.functional import coco_classes

from data.loopback import serve
from mao_yolo import Detector, api
from mao_yolo.compat.unpickle import load_inert
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.class_choice import parse_classes, with_classes
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Letterbox, ShapedLetterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.engine import ready
from mao_yolo.engine.config import build_model, load_config
from mao_yolo.models.weights import reading
from mao_yolo.models.weights.sources import PUBLISHED, Download
from mao_yolo.runtime.ready import find_model, is_ready


@pytest.fixture
def weights(real_data):
    return real_data / "weights/yolov5n.pt"


@pytest.fixture
def street(real_data):
    return real_data / "kitti/training/image_2/000001.jpg"


@pytest.mark.parametrize(
    ("image", "canvas"),
    [
        ((1242, 375), (640, 192)),
        ((768, 576), (640, 480)),
        ((1920, 1080), (640, 384)),
        ((1080, 1920), (384, 640)),
        ((500, 333), (640, 480)),
        ((90, 100), (640, 640)),
        ((9000, 1), (640, 192)),
    ],
)
def test_the_canvas_follows_the_images_shape(image, canvas):
    assert ShapedLetterbox((640, 640)).place(image).canvas_wh == canvas


def test_the_makers_file_finds_objects_on_a_canvas_of_the_images_shape(weights, street):
    found = Detector(weights, "cpu", backend="torch")(street)
    fixed = Detector(weights, "cpu", backend="torch", size=(640, 192))(street)
    assert found.labels == ["car"] and len(found.classes) == 80
    np.testing.assert_allclose(found.boxes, [[387.6, 181.5, 423.8, 203.1]], atol=4)  # KITTI's label
    np.testing.assert_array_equal(found.boxes, fixed.boxes)
    assert Detector(weights, backend="torch", size=640).mapping == Letterbox((640, 640))


def test_a_name_downloads_once_and_is_not_hidden_by_a_folder(weights, tmp_path, monkeypatch):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path / "cache"))
    Path("coco").mkdir()
    with serve({"yolov5n.pt": weights.read_bytes()}) as server:
        local = Download(f"{server.url}/yolov5n.pt", PUBLISHED["CSPBackbone"][0.25, 0.33].sha256)
        monkeypatch.setitem(PUBLISHED["CSPBackbone"], (0.25, 0.33), local)
        assert find_model(Path("coco")) == find_model(Path("yolov5_n_coco"))
        assert len(server.ranges) == 1
    (row,) = api.benchmark("coco", backend="torch", size=64, seconds=0).results
    assert (row.weights, row.canvas) == ("trained", (64, 64))
    code = "import sys, pathlib, mao_yolo.runtime.ready as r; r.find_model(pathlib.Path('coco'))"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'torch' not in sys.modules"], check=True)
    with pytest.raises(UserError, match=r"Did you mean .*yolov5_s_coco"):
        find_model(Path("yolov5s_coco"))


def test_a_cache_that_cannot_be_written_only_costs_time(weights, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path / "file"))
    assert not is_ready(find_model(weights))


def test_a_model_that_ultralytics_trained_keeps_its_own_anchors(weights, monkeypatch):
    content = load_inert(weights)
    content["model"]["_modules"]["model"]["_modules"]["24"]["_buffers"]["anchors"] *= 2
    content["model"]["names"] = [f"thing {number}" for number in range(80)]
    monkeypatch.setattr(reading, "load_inert", lambda path: content)
    checkpoint = ready.from_file(weights)
    assert (checkpoint.card.name, checkpoint.card.classes[1]) == ("yolov5_n", "thing 1")
    assert checkpoint.build_model().bbox_head.anchors[:, 0].tolist() == [[20, 26], [60, 122], [232, 180]]


@pytest.mark.parametrize(
    ("name", "stock"),
    [
        ("yolov5_n_coco", "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"),
        *(
            pytest.param(*each, marks=pytest.mark.slow)
            for each in (
                ("yolov5_m_coco", "mmyolo::yolov5/yolov5_m-v61_syncbn_fast_8xb16-300e_coco.py"),
                ("yolov6_n_coco", "mmyolo::yolov6/yolov6_n_syncbn_fast_8xb32-400e_coco.py"),
                ("yolov8_n_coco", "mmyolo::yolov8/yolov8_n_syncbn_fast_8xb16-500e_coco.py"),
                ("yolov3_coco", "mmdet::yolo/yolov3_d53_8xb8-ms-416-273e_coco.py"),
                ("ssd300_coco", "mmdet::ssd/ssd300_coco.py"),
            )
        ),
    ],
)
def test_openmmlabs_coco_models_are_recognised(name, stock, monkeypatch):
    content = {"state_dict": build_model(load_config(stock)).state_dict()}
    monkeypatch.setattr(reading, "load_inert", lambda path: content)
    checkpoint = ready.from_file(Path("stock.pth"))
    assert (checkpoint.card.name, checkpoint.card.classes) == (name, tuple(coco_classes()))


def test_other_openmmlab_models_are_sent_to_their_config():
    torch.save({"state_dict": {}, "meta": {"dataset_meta": {"classes": ("cell",)}}}, "cells.pth")
    with pytest.raises(UserError, match=r"cells\.pth .* runs with its config"):
        Detector("cells.pth")


def test_a_coco_model_is_scored_on_the_classes_that_the_data_has(weights, real_data):
    for folder, pattern in (("image_2", "*.jpg"), ("label_2", "*.txt")):
        Path("few", folder).mkdir(parents=True)
        for file in sorted((real_data / "kitti/training" / folder).glob(pattern))[:6]:
            shutil.copy(file, Path("few", folder))
    settings = {"data": "few", "split": "all", "backend": "torch"}
    mapped = api.test(weights, class_map={"Person": "person", "Car": "car"}, **settings)
    chosen = api.test(weights, classes=["Person=person", "Car=car"], **settings)
    assert (mapped.scored.split.classes, mapped.runtime["canvas"]) == (("person", "car"), [640, 192])
    assert mapped.map50 == chosen.map50 > 0.3


@pytest.mark.slow
def test_an_export_has_the_checkpoints_boxes(weights, street):
    found = Detector(weights)(street)
    assert api.export(weights, out="square").canvas_wh == (640, 640)
    api.export(weights, out="wide", size=(640, 192))
    np.testing.assert_allclose(Detector("wide")(street).boxes, found.boxes, atol=0.05)


def test_merged_classes_are_suppressed_together():
    card = ModelCard("m", ("car", "dog", "truck"), Letterbox((64, 64)), Suppression(0.1), DataSource())
    card = with_classes(card, parse_classes(["Vehicle=truck,Car"], card.classes))
    boxes = np.array([[0, 0, 10, 10], [0, 0, 10, 11], [20, 20, 30, 30]], float)
    kept, scores, _ = card.suppression(boxes, np.array([[0.5, 0, 0.2], [0, 0, 0.7], [0, 0.9, 0]]))
    assert (card.classes, kept.tolist(), scores.tolist()) == (("Vehicle",), [[0, 0, 10, 11]], [0.7])


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        (["persn"], "Did you mean person"),
        (["Car="], "is not CLASS or NAME="),
        (["=car"], "is not CLASS or NAME="),
        (["A=car", "B=car"], 'both "A" and "B"'),
        ([2], "not 2"),
        ([], "at least one"),
    ],
)
def test_a_wrong_choice_of_classes(specs, message):
    with pytest.raises(UserError, match=message):
        parse_classes(specs, ("person", "car"))
