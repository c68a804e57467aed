"""Files that earlier releases wrote must still open and give the same results. Never write them anew.

`version1/` is a tiny focus model trained on synthetic scenes, with what it found in `scene.png`,
and the results of one study. `version2/` has an interrupted run, the results of a study by COCO's mAP,
and a focus model's export with a free canvas. `version3/` has the results of a study with paired seeds.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from mao_yolo import Detector
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import Focus
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.evaluation.stored import load_detections
from mao_yolo.reports.history import read_history, read_run_file
from mao_yolo.studies.tables import tables

FOLDER = Path(__file__).parent / "version1"


@pytest.mark.parametrize(
    ("model", "backend"), [("best.pth", "torch"), ("model.onnx", "onnxruntime"), ("openvino", "openvino")]
)
def test_a_model_finds_what_it_did(model, backend):
    detector = Detector(FOLDER / model, "cpu", backend=backend)
    found, then = detector(FOLDER / "scene.png"), json.loads((FOLDER / "found.json").read_text())
    assert isinstance(detector.card.mapping, Focus)
    assert found.labels == then["labels"] != []
    np.testing.assert_allclose(found.boxes, then["boxes"], atol=0.5)
    np.testing.assert_allclose(found.scores, then["scores"], atol=0.02)


@pytest.mark.parametrize("backend", ["onnxruntime", "openvino"])
def test_a_version_2_export_finds_what_it_did_in_its_own_view_and_in_a_moved_one(backend):
    folder = FOLDER.with_name("version2") / "focus"
    detector, image = (
        Detector(folder / "model.onnx", backend=backend, tune=False),
        read_image(folder / "scene.png"),
    )
    for rows, then in zip((0, 48), json.loads((folder / "found.json").read_text()), strict=True):
        found = detector(np.roll(image, rows, 0))
        assert found.view == then["view"] == ("even" if rows else "focus")
        np.testing.assert_allclose(found.boxes, then["boxes"], atol=0.5)


def test_a_studys_results():
    scores = tables(json.loads((FOLDER / "results.json").read_text()))["scores"]
    assert scores.rows[7][:5] == ("XCL", "3", "55.3", "0.1", "-1.7")


def test_a_studys_results_by_another_measure():
    found = tables(json.loads((FOLDER.with_name("version2") / "results.json").read_text()))
    assert found["scores"].columns[4].title == "Difference in mAP"
    assert found["scores"].rows[1][2:5] == ("50.2", "13.0", "+0.3")
    assert found["settings"].rows[0][1:] == ("optim_wrapper.optimizer.lr", "0.003", "1e-05")


def test_a_paired_studys_results():
    found = tables(json.loads((FOLDER.with_name("version3") / "results.json").read_text()))
    assert found["scores"].rows[1][6:10] == ("18.4", "-0.2", "-2.3", "+1.9")
    assert found["noise"].rows == [("ciou", "2.8", "16.1", "2.8")]
    assert found["convergence"].rows[0] == ("giou", "1", "mAP", "too short")


def test_a_runs_files():
    result, detections = read_run_file(FOLDER / "result.json"), load_detections(FOLDER / "detections.npz")
    assert read_history(FOLDER)[-1]["mAP50"] == result["mAP50"] > 0
    assert [each.classes for each in detections] == [("Person", "Car")] * 4
    assert all((np.diff(each.scores) <= 0).all() and len(each) for each in detections)


@pytest.mark.parametrize("config", ["yolov5_n", "config.py"])
def test_an_interrupted_run_goes_on_as_it_would_have(config, cli, tmp_path):
    """`run/` was stopped in its fifth epoch of eight. The losses are those of the same run unbroken."""
    write_scenes(tmp_path / "scenes", {"train": 12, "val": 5}, (192, 96))
    run = shutil.copytree(FOLDER / "run", tmp_path / "run")
    config = run / config if config.endswith(".py") else config
    cli("train", config, "--resume", "--work-dir", run, "--data", tmp_path / "scenes", "--no-report")
    losses = [row["loss"] for row in read_history(run)]
    # The decay now ends one step earlier, so the last two epochs drift apart.
    assert losses[:6] == pytest.approx([0.61296, 0.59337, 0.60981, 0.52790, 0.52440, 0.53035], abs=1e-3)
    assert read_history(run)[-1]["lr"] == pytest.approx(0.01 * 0.01)


@pytest.mark.parametrize("config", ["yolov5_n_kitti", "config.py"])
def test_a_version_2_run_predicts_and_goes_on_as_it_would_have(config, cli, tmp_path):
    """`run/` was stopped after four epochs of six. The losses are those of the same run unbroken."""
    write_scenes(tmp_path / "scenes", {"train": 12, "val": 5}, (192, 96))
    run = shutil.copytree(FOLDER.with_name("version2") / "run", tmp_path / "run")
    found = Detector(run / "last.pth", "cpu", backend="torch", score=0.001, size=(96, 64))(
        FOLDER / "scene.png"
    )
    assert (len(found), found.scores[0]) == (72, pytest.approx(0.0096745, rel=1e-3))
    config = run / config if config.endswith(".py") else config
    cli("train", config, "--resume", "--work-dir", run, "--data", tmp_path / "scenes", "--no-report")
    losses = [row["loss"] for row in read_history(run)]
    assert losses == pytest.approx([0.91629, 0.90072, 0.90094, 0.90945, 0.89727, 0.9156], abs=2e-3)


@pytest.mark.parametrize(
    ("name", "weights"), [("mao_yolov5_n", [4, 1, 0.4]), ("xcl_yolo_n", [4, 1, 0.25, 0.06])]
)
def test_a_version_1_model_with_a_finer_level_keeps_its_anchors_and_its_loss(name, weights):
    """Its files held neither. The anchors of the three usual levels were COCO's at any stride."""
    from mao_yolo.engine.config import load_config, plain
    from mao_yolo.engine.resume import keep_chosen_settings
    from mao_yolo.models import build_detector

    cfg = load_config(name, {"model.num_classes": 2, "model.widen_factor": 0.125})
    keep_chosen_settings(cfg, {"version": 1, "model": plain(cfg.model)})
    model = build_detector(cfg.model)
    model.load_state_dict({k: v for k, v in model.state_dict().items() if k != "bbox_head.anchors"})
    assert model.bbox_head.anchors[-3:, 0].tolist() == [[10, 13], [30, 61], [116, 90]]
    assert list(model.bbox_head.obj_level_weights) == weights
