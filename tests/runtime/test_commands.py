"""`test`, `benchmark` and `export`."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest

from mao_yolo import Detector
from mao_yolo.api import _int8
from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import Suppression
from mao_yolo.export.libraries import openvino_core


def test_a_checkpoint_scores_what_training_printed(run, checkpoint, cli):
    tested = cli("test", checkpoint, "--backend", "torch", "--device", "cpu")
    assert tested["mAP50"] == pytest.approx(run[1]["mAP50"], abs=1e-5) and tested["mAP50"] > 0.5
    assert tested["precision"] == pytest.approx(run[1]["precision"])
    assert (tested["backend"], tested["dtype"], tested["protocol"]) == ("torch", "float32", "voc12")


@pytest.mark.parametrize("kind", ["onnx", "openvino"])
def test_an_export_scores_the_same_and_keeps_no_path(kind, exports, run, data, cli, cli_error):
    assert cli("test", exports[kind], "--data", data)["mAP50"] == pytest.approx(run[1]["mAP50"], abs=2e-3)
    assert "Add --data" in cli_error("test", exports[kind])
    content = b"".join(file.read_bytes() for file in [*exports[kind].glob("*")] or [exports[kind]])
    for private in (data.parent.name, "site-packages", str(Path(__file__).parents[2])):
        assert private.encode() not in content


def test_result_files_score_the_same_and_are_not_overwritten(model, data, cli, cli_error):
    words = "test", model, "--data", data, "--out", "out", "--show-dir", "shown"
    tested = cli(*words, "--results", "voc", "kitti", "coco")
    for form in ("voc", "kitti", "coco"):
        scored = cli("score", "--data", data, "--detections", f"out/{form}")
        assert scored["mAP50"] == pytest.approx(tested["mAP50"], abs=1e-3)
    assert sorted(path.name for path in Path("shown").iterdir()) == sorted(
        i.name for i in data.rglob("*_val_*.jpg")
    )
    assert "pr_curves.png exists" in cli_error(*words)
    assert "never mixed" in cli_error(*words, "--overwrite", "--results", "voc")
    assert "synthetic_val_0000.jpg exists" in cli_error(*words, "--out", "other")


def test_a_config_changes_the_test_but_not_the_network(run, checkpoint, cli, cli_error):
    options = "--cfg-options", "model.test_cfg.max_per_img=1", "data.protocol=voc07"
    tested = cli("test", run[0] / "config.py", checkpoint, *options)
    assert tested["protocol"] == "voc07" and 0 < tested["recall"] < 0.4
    narrow = "--cfg-options", "model.widen_factor=0.125"
    assert cli("test", "xcl_yolo_n_kitti", checkpoint, *narrow)["canvas"] == [128, 64]
    assert "differs in its backbone and neck" in cli_error("test", "yolov5_n_kitti", checkpoint, *narrow)
    assert "Did you mean iou_thr" in cli_error("test", checkpoint, "--cfg-options", "model.test_cfg.iou=0.5")
    assert "cannot be 'a'" in cli_error("test", checkpoint, "--cfg-options", "model.test_cfg.iou_thr=a")
    assert "does not change a test" in cli_error("test", checkpoint, *narrow)


def test_classes_are_matched_by_name(renamed, run, data, cli, cli_error):
    assert "not among the model's classes" in cli_error("test", renamed)
    tested = cli("test", renamed, "--class-map", "Person=行人", "Car=")
    assert tested["per_class"]["行人"] == pytest.approx(run[1]["per_class"]["Person"], abs=2e-3)


def test_benchmark_states_its_terms(run, checkpoint, images, cli):
    flags = "--backend all --device cpu --seconds 0 --score 0.5 --source"
    rows = cli("benchmark", run[0] / "config.py", checkpoint, *flags.split(), images[0])["results"]
    assert [row["backend"] for row in rows] == ["openvino", "onnxruntime", "torch"]
    for row in rows:
        assert (row["canvas"], row["frame"], row["score_thr"]) == ([128, 64], [192, 96], 0.5)
        assert row["fps"] == pytest.approx(1000 / row["ms"]) and row["throughput_fps"] > 0
        assert row["ms_p10"] <= row["ms"] <= row["ms_p90"]
        assert 0 < min(row[f"{part}_ms"] for part in ("preprocess", "network", "postprocess")) < row["ms"]


def test_benchmark_takes_a_bare_config_beside_an_export(model, cli):
    flags = "--seconds 0 --size 128x64 --cfg-options model.widen_factor=0.125"
    rows = cli("benchmark", "yolov5_n_voc", model, *flags.split())["results"]
    assert [(row["model"], row["weights"]) for row in rows] == [
        ("yolov5_n_voc", "random"),
        (str(model), "trained"),
    ]


def test_export_overwrites_nothing_unasked(checkpoint, exports, cli_error):
    assert "model.xml exists" in cli_error("export", checkpoint, "--out", exports["openvino"])
    assert "not an earlier" in cli_error(
        "export", checkpoint, "--format", "onnx", "--out", checkpoint, "--overwrite"
    )
    assert "a run's folder" in cli_error("export", checkpoint, "--out", checkpoint.parent)
    assert "an export already" in cli_error("export", exports["onnx"])


def test_foreign_newer_and_damaged_exports(exports, images, cli_error):
    graph = onnx.load(exports["onnx"], format="protobuf")
    graph.metadata_props[0].value = json.dumps(json.loads(graph.metadata_props[0].value) | {"version": 99})
    onnx.save(graph, "newer.onnx")
    del graph.metadata_props[:]
    onnx.save(graph, "foreign.onnx")
    os.truncate(shutil.copy(exports["onnx"], "cut.onnx"), 9999)
    for backend in ("onnxruntime", "openvino"):
        for name, message in (("newer", "version 99"), ("foreign", "describe itself"), ("cut", "cut off")):
            assert message in cli_error("predict", f"{name}.onnx", images[0], "--backend", backend)
    os.truncate(Path(shutil.copytree(exports["openvino"], "cut"), "model.bin"), 9999)
    assert "cut off" in cli_error("predict", "cut", images[0])
    Path("cut/model.bin").unlink()
    assert "no cut/model.bin" in cli_error("predict", "cut", images[0])


@pytest.mark.parametrize("kind", ["openvino", pytest.param("onnx", marks=pytest.mark.slow)])
def test_int8_still_finds_objects_and_says_what_it_is_worth(
    kind, checkpoint, run, data, images, cli, monkeypatch
):
    monkeypatch.setattr(_int8, "LEAST_SPEEDUP", 100)
    report = cli("export", checkpoint, "--format", kind, "--int8", "--out", "small")["int8"]
    tested = cli("test", "small", "--data", data)
    assert tested["dtype"] == "int8" and tested["mAP50"] == pytest.approx(run[1]["mAP50"], abs=0.1)
    assert report["change"]["mAP50"] == pytest.approx(tested["mAP50"] - run[1]["mAP50"], abs=3e-3)
    assert report["change"]["mAP_small"] == report["int8"]["mAP_small"] - report["float32"]["mAP_small"]
    assert report["speedup"] == report["int8"]["fps"] / report["float32"]["fps"] and not report["worth_it"]

    graph = openvino_core().read_model(
        "small/model.xml" if kind == "openvino" else Path("small").read_bytes()
    )
    assert sum(op.get_type_name() == "FakeQuantize" for op in graph.get_ops()) > 50
    if kind == "onnx":
        with pytest.raises(UserError, match="INT8 for ONNX Runtime"):
            Detector("small", backend="openvino")
    detector = Detector("small")
    boxes, scores = detector.backend.run(
        detector.card.mapping.draw(np.zeros((9, 9, 3), np.uint8)), Suppression(0)
    )
    assert len(np.unique(boxes)) > 1000 and len(np.unique(scores)) > 256  # decoded in float
