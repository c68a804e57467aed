"""`predict`, `export`, `benchmark` and `attention`, called from Python."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from mao_yolo import Detector, api
from mao_yolo.core.errors import UserError
from mao_yolo.engine.checkpoint import Checkpoint
from processes import python


@pytest.fixture
def silent(capfd):
    """Fails the test if it prints anything."""
    capfd.readouterr()
    yield
    assert capfd.readouterr() == ("", "")


def test_predict_returns_the_detectors_boxes_and_writes_nothing(model, reference, images, silent):
    prediction = api.predict(model, images[0].parent)
    expected = [reference(image) for image in images]
    assert [result.source for result in prediction.results] == images
    for result, found in zip(prediction.results, expected, strict=True):
        np.testing.assert_allclose(result.found.boxes, found.boxes, atol=0.02)
    assert prediction.boxes == Counter(label for found in expected for label in found.labels) != Counter()
    assert (prediction.frames, prediction.files, prediction.notes) == (12, [], [])
    assert list(Path().iterdir()) == []


def test_predict_gives_the_commands_json(model, video, cli):
    returned = api.predict(model, [video], frames=3, score=0.3).to_json()
    printed = cli("predict", model, video, "--frames", 3, "--score", 0.3)
    assert returned | {"seconds": 0} == printed | {"seconds": 0}
    assert [result["frame"] for result in returned["results"]] == [0, 1, 2]


def test_predict_can_hand_results_on_without_keeping_them(model, video, silent):
    seen = []
    prediction = api.predict(model, video, save="json", keep_results=False, on_result=seen.append)
    assert (prediction.results, prediction.files) == ([], [Path("work_dirs/predict/results.json")])
    assert [result.number for result in seen] == list(range(12))
    assert json.loads(prediction.files[0].read_text())["results"] == [result.to_json() for result in seen]


def test_predict_puts_its_warnings_in_the_notes(checkpoint, images, silent):
    Path("bad\x1b.jpg").write_text("no image")
    told = []
    prediction = api.predict(
        checkpoint, ["bad\x1b.jpg", images[0]], backend="torch", size=(120, 64), notify=told.append
    )
    rounded, unreadable = prediction.notes
    assert "120x64 is rounded up to 128x64" in rounded
    assert unreadable.startswith(r"bad\x1b.jpg: not a readable image")
    assert told == prediction.notes
    assert [problem.source for problem in prediction.problems] == [Path("bad\x1b.jpg")]


def test_export_returns_where_it_wrote_and_how_close_it_is(checkpoint, reference, images, silent):
    exported = api.export(str(checkpoint), out="road.onnx", size=(120, 64))
    assert (exported.path, exported.format, exported.int8) == (Path("road.onnx"), "onnx", None)
    assert (exported.canvas_wh, exported.classes) == ((128, 64), ("Person", "Car"))
    assert exported.difference["box_pixels"] < 0.1 and exported.difference["score"] < 1e-3
    assert "rounded up" in exported.notes[0] and "onnxruntime is within" in exported.notes[1]
    assert list(exported.to_json()) == ["path", "format", "canvas", "classes", "difference"]
    np.testing.assert_allclose(
        Detector(exported.path)(images[0]).boxes, reference(images[0]).boxes, atol=0.02
    )


def test_benchmark_returns_a_row_for_each_backend(model, images, silent):
    timed = api.benchmark(model, backend="all", source=images[0], seconds=0, threads=1)
    assert [(row.backend, row.weights) for row in timed.results] == [
        ("onnxruntime", "trained"),
        ("openvino", "trained"),
    ]
    first = timed.results[0]
    assert (first.model, first.canvas, first.frame, first.threads) == (str(model), (128, 64), (192, 96), 1)
    assert timed.to_json()["results"][0]["fps"] == pytest.approx(1000 / first.ms)


def test_benchmark_overrides_a_config(silent):
    narrow = {"model.widen_factor": 0.125}
    timed = api.benchmark("yolov5_n_voc", backend="torch", size=(96, 64), cfg_options=narrow, seconds=0)
    assert [(row.weights, row.canvas) for row in timed.results] == [("random", (96, 64))]
    assert "random weights" in timed.notes[0]


def test_attention_returns_its_picture_and_writes_it_only_if_asked(checkpoint, images, silent):
    shown = api.attention(checkpoint, images[0].read_bytes())
    assert shown.maps["stride 8 features"].shape == (64 // 8, 128 // 8)
    assert shown.out is None and list(Path().iterdir()) == []
    written = api.attention(checkpoint, images[0], out="heat.png")
    assert written.to_json() == {"out": "heat.png", "maps": list(shown.maps)}
    assert np.array_equal(cv2.imread("heat.png"), shown.picture)
    with pytest.raises(UserError, match=r"heat\.png exists"):
        api.attention(checkpoint, images[0], out="heat.png")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("predict", {"sources": []}, "No source is named"),
        ("predict", {"sources": np.zeros((8, 8, 3), np.uint8)}, "not ndarray"),
        ("predict", {"sources": ".", "frames": 0}, "frames must be a whole number above 0, not 0"),
        ("predict", {"sources": ".", "save": "jsno"}, "Did you mean json"),
        ("predict", {"sources": ".", "score": "high"}, "score must be from 0 to 1, not 'high'"),
        ("export", {"format": "tflite"}, "Choose from: onnx, openvino"),
        ("export", {"size": "640x192"}, r"size must be \(width, height\)"),
        ("export", {"size": 10_000}, "at most 8192"),
        ("export", {"calibration": 0}, "calibration must be"),
        ("benchmark", {"seconds": -1}, "seconds must be from 0 to 3600"),
        ("benchmark", {"backend": "tensorrt"}, "Choose from: onnxruntime, openvino, torch"),
        ("benchmark", {"cfg_options": {"size": (64, 64)}}, "none is named"),
        ("attention", {"image": 3}, "not int"),
    ],
)
def test_a_mistaken_argument_is_named(name, arguments, message, checkpoint, images):
    Path("a.jpg").write_bytes(images[0].read_bytes())
    with pytest.raises(UserError, match=message):
        getattr(api, name)(checkpoint, **arguments)


OWN_PART = """
from mmyolo.registry import MODELS

@MODELS.register_module()
class OwnNeck(MODELS.get("PANNeck")):
    pass
"""
WITH_CONFIG = """
import sys
from mao_yolo.cli import main

assert main([*sys.argv[1:], "--json"]) == 1
sys.exit(main([*sys.argv[1:], "--json", "--config", "mine/own.py"]))
"""


@pytest.mark.parametrize(
    "words",
    [
        "predict own.pth a.jpg --backend torch",
        pytest.param("export own.pth --out own.onnx", marks=pytest.mark.slow),
        pytest.param("benchmark own.pth --backend torch --seconds 0", marks=pytest.mark.slow),
        pytest.param("attention own.pth a.jpg", marks=pytest.mark.slow),
    ],
)
def test_a_model_with_custom_parts_runs_once_its_config_is_named(words, checkpoint, images):
    """It takes a new process, since a part stays registered once it has been imported."""
    loaded = Checkpoint.load(checkpoint)
    neck = loaded.model["neck"] | {"type": "OwnNeck"}
    replace(loaded, model=loaded.model | {"neck": neck}).save(Path("own.pth"))
    Path("a.jpg").write_bytes(images[0].read_bytes())
    Path("mine").mkdir()
    Path("own_neck.py").write_text(OWN_PART)
    Path("mine/own.py").write_text(
        f"_base_ = {str(checkpoint.with_name('config.py'))!r}\ncustom_imports = dict(imports=['own_neck'])\n"
    )
    done = python("-c", WITH_CONFIG, *words.split())
    assert 'the part "OwnNeck"' in done.stderr
