import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from mmengine.runner import Runner

from engine.mmdet_inference import assert_mmdet_agrees
from mao_yolo import Detector, api
from mao_yolo.cli import main
from mao_yolo.core.boxes import iou
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Focus
from mao_yolo.data.focus import RECIPE, FocusFit
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.keys import mapping_of
from mao_yolo.engine.resolve import resolve
from mao_yolo.models import build_detector
from mao_yolo.runtime import speed
from mao_yolo.runtime.frames import Frame


def scene(rng, height=128):
    """Red squares in a band a third of the way down, and their boxes."""
    image = rng.integers(0, 60, (height, 256, 3), np.uint8)
    corners = np.column_stack([rng.integers(4, 56, 3) + np.arange(3) * 84, rng.integers(32, 40, 3)])
    for left, top in corners:
        image[top : top + 16, left : left + 24] = (0, 0, 255)
    return image, np.hstack([corners, np.add(corners, (24, 16))])


@pytest.fixture(scope="module")
def band(tmp_path_factory):
    root, rng = tmp_path_factory.mktemp("band"), np.random.default_rng(0)
    for number in range(24):
        image, boxes = scene(rng)
        cv2.imwrite(str(root / f"{number}.png"), image)
        rows = np.hstack([boxes[:, :2] + (12, 8), boxes[:, 2:] - boxes[:, :2]]) / (256, 128, 256, 128)
        (root / f"{number}.txt").write_text("".join(f"0 {' '.join(map(str, row))}\n" for row in rows))
    (root / "classes.txt").write_text("square\n")
    return root


@pytest.fixture(scope="module")
def trained(band, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    flags = (
        "--size 128x64 --epochs 40 --batch-size 4 --pretrained none --device cpu --no-report --cfg-options"
    )
    options = "model.widen_factor=0.125 optim_wrapper.optimizer.lr=0.004 optim_wrapper.head_lr_factor=4"
    options += " default_hooks.ema.momentum=0.2 train_cfg.val_interval=40 model.bbox_head.obj_weight=8"
    assert (
        main(["train", "focus_n", f"--data={band}", f"--work-dir={folder}", *f"{flags} {options}".split()])
        == 0
    )
    return folder / "last.pth"


@pytest.fixture(scope="module")
def exported(trained):
    return api.export(trained, out=trained.with_name("model.onnx")).path


def test_boxes_come_back_in_original_pixels_from_torch_and_from_an_export(trained, exported):
    image, boxes = scene(np.random.default_rng(1))
    own, other = (
        Detector(trained, "cpu", backend="torch", score=0.1),
        Detector(exported, score=0.1),
    )
    assert isinstance(other.card.mapping, Focus) and other.card.mapping == own.card.mapping
    assert iou(boxes[:, None], own(image).boxes).max(1).min() > 0.5
    np.testing.assert_allclose(other(image).boxes, own(image).boxes, atol=0.05)


@pytest.mark.parametrize("shape", ["own", "tall"])
def test_in_another_view_objects_are_found_at_any_height_by_every_runtime(trained, exported, shape):
    height, rows = (128, 48) if shape == "own" else (256, 160)
    image, boxes = scene(np.random.default_rng(2), height)
    image, boxes = np.roll(image, rows, 0), np.add(boxes, (0, rows, 0, rows))
    expected = Detector(trained, "cpu", backend="torch", score=0.1)(image)
    assert expected.to_json()["view"] == "even" and iou(boxes[:, None], expected.boxes).max(1).min() > 0.4
    for backend in ("onnxruntime", "openvino"):
        detector = Detector(exported, backend=backend, score=0.1, tune=False)
        for found in (detector(image), *(each for _, each in detector.stream([image, image]))):
            np.testing.assert_allclose(found.boxes, expected.boxes, atol=0.05)


def test_validation_sends_a_moved_frame_the_way_that_prediction_does(band, trained, tmp_path):
    root = shutil.copytree(band, tmp_path / "band")
    overrides = {"data.root": str(root), "work_dir": str(tmp_path), "load_from": str(trained)}
    resolved = resolve(trained.parent / "config.py", overrides)
    files = [each.image for each in resolved.data.val.annotations]
    cv2.imwrite(str(files[0]), np.roll(cv2.imread(str(files[0])), 48, 0))
    (runner := Runner.from_cfg(resolved.cfg)).val()
    detector = Detector(trained, "cpu", backend="torch")
    predicted = [found for _, found in detector.stream(files, detector.card.suppression)]
    assert [each.view for each in predicted[:2]] == ["even", "focus"]
    for validated, found in zip(runner.val_evaluator.metrics[0].detections, predicted, strict=True):
        np.testing.assert_allclose(validated.boxes[:3], found.boxes[:3], atol=0.05)


def test_a_runs_own_config_does_not_fix_the_canvas_in_test(trained, tmp_path):
    cv2.imwrite(str(tmp_path / "tall.png"), scene(np.random.default_rng(2), 256)[0])
    (tmp_path / "tall.txt").write_text("0 0.5 0.5 0.1 0.1")
    (tmp_path / "classes.txt").write_text("square")
    settings = {
        "data": tmp_path,
        "split": "all",
        "backend": "torch",
        "config": trained.with_name("config.py"),
    }
    notes = api.test(trained, cfg_options={"model.test_cfg.vote_iou": None}, **settings).notes
    assert not any("fixed" in note for note in notes)
    notes = api.test(trained, cfg_options={"size": (128, 64)}, **settings).notes
    assert any("fixed" in note for note in notes)


def test_a_size_fixes_the_canvas_and_says_what_that_costs_another_view(trained):
    notes = []
    detector = Detector(trained, "cpu", backend="torch", size=(128, 64), notify=notes.append)
    assert detector.preprocess(Frame.of(np.zeros((256, 256, 3), np.uint8)))[0].shape == (64, 128, 3)
    assert ["fixed at 128x64" in note for note in notes] == [True]


def test_benchmark_makes_up_a_frame_of_the_cameras_own_view(trained):
    (row,) = speed.time_detectors([Detector(trained, "cpu", backend="torch")], seconds=0)
    assert (row["frame"], row["canvas"]) == ((250, 125), (128, 64))


def test_tiles_are_not_warped(trained):
    """Focus leaves few rows for the bottom of a frame, but in a tile an object may lie there."""
    detector = Detector(trained, "cpu", backend="torch", tile=True)
    assert not isinstance(detector.mapping, Focus)
    width, height = detector.tiling.tile_wh
    assert (width / 128, height) == (pytest.approx(detector.card.mapping.stretch, abs=0.01), 64)


def test_only_the_first_stages_and_the_pretrained_statistics_stay_frozen(band, trained, cli, tmp_path):
    flags = ["--size", "128x64", "--epochs", "1", "--no-report", "--cfg-options", "model.widen_factor=0.125"]
    cli("train", "focus_n", "--data", band, "--pretrained", trained, "--work-dir", tmp_path, *flags)
    before, after = (Checkpoint.load(file).state_dict for file in (trained, tmp_path / "last.pth"))
    moved = [key for key in before if not torch.equal(before[key], after[key])]
    stages = {key.split(".")[1] for key in moved if key.startswith("backbone.")}
    assert stages == {"stage2", "stage3"}
    assert {key.rpartition(".bn.")[2] for key in moved if ".bn." in key} == {"weight", "bias"}
    assert all(value.any() for key, value in before.items() if key.endswith("running_mean"))  # no start


@pytest.mark.parametrize(
    ("size", "asked", "has_last_stage", "strides"),
    [
        ((256, 128), {}, False, [8, 16]),
        ((768, 384), {}, True, [8, 16, 32]),
        ((2048, 96), {}, False, [8, 16]),
        ((256, 96), {"model.backbone.last_stage": True}, True, [8, 16, 32]),
        ((768, 384), {"model.backbone.last_stage": False}, False, [8, 16]),
        ((256, 128), {"model.bbox_head.obj_level_weights": [4, 2]}, False, [8, 16]),
        ((256, 128), {"model.neck.levels": 3}, True, [8, 16, 32]),
        ((256, 128), {"model.backbone.final_attention": dict(type="SEBlock")}, True, [8, 16, 32]),
    ],
)
def test_the_depth_follows_the_objects_unless_it_is_set(band, size, asked, has_last_stage, strides):
    cfg = resolve("focus_n_kitti", {"data.root": str(band), "size": size, **asked}).cfg
    model = build_detector(cfg.model)
    assert (model.backbone.has_last_stage, model.strides) == (has_last_stage, strides)
    assert resolve(cfg).cfg.model == cfg.model


def test_a_resumed_run_keeps_the_depth_that_it_started_with(band, tmp_path):
    settings = dict(data=band, size=(128, 128), epochs=1, pretrained="none", work_dir=tmp_path, report=False)
    options = {"model.widen_factor": 0.125}
    api.train("focus_n", **settings, cfg_options=options | {"model.backbone.last_stage": True})
    again = {"data.root": str(band), "size": (128, 128), "train_cfg.max_epochs": 1, "pretrained": "none"}
    cfg = resolve("focus_n", again | options | {"resume": True, "work_dir": str(tmp_path)}).cfg
    assert build_detector(cfg.model).strides == [8, 16, 32]


@pytest.mark.parametrize("told", [False, True])
def test_a_last_stage_that_the_weights_lack_is_announced(band, trained, tmp_path, capsys, told):
    flags = ["--size=128x64", "--epochs=1", "--no-report", "--cfg-options", "model.widen_factor=0.125"]
    flags.append(f"model.backbone.last_stage={told}")
    paths = f"--data={band}", f"--pretrained={trained}", f"--work-dir={tmp_path}"
    assert main(["train", "focus_n", *paths, *flags]) == 0
    assert ("so that starts at random" in capsys.readouterr().out) == told


def test_a_checkpoint_is_held_against_its_config_on_its_own_canvas(trained, cli):
    options = "--backend=torch", "--cfg-options", "model.widen_factor=0.125", "--out", trained.parent / "test"
    assert cli("test", "focus_n_kitti", trained, *options)["mAP50"] > 0.5


@pytest.mark.parametrize(("height", "strength"), [(96, 0.65), (128, 0.5)])
def test_only_a_low_canvas_gets_the_boost(band, height, strength):
    resolved = resolve("focus_n_kitti", {"data.root": str(band), "size": (256, height)})
    expected, _ = FocusFit(strength, 0.35, 0.07)(resolved.data.train.annotations, (256, height))
    assert mapping_of(resolved.cfg).down == expected.down


def test_a_canvas_that_follows_the_data_is_lowered_to_the_wanted_stretch(band):
    overrides = {"data.root": str(band), "long_side": 672}
    boosted = mapping_of(resolve("focus_n_kitti", overrides).cfg)
    mapping = mapping_of(resolve("focus_n_kitti", overrides | {"focus.boost": 0}).cfg)
    assert mapping.canvas_wh[0] == 672 and mapping.canvas_wh[1] < 336 / 2
    assert mapping.stretch == pytest.approx(0.75, abs=0.15)
    assert boosted.canvas_wh == mapping.canvas_wh and boosted.stretch > mapping.stretch


@pytest.mark.parametrize(("folder", "size"), [("kitti", (480, 128)), ("gtsdb", (736, 224))])
def test_the_canvases_of_the_published_figures(real_data, folder, size):
    config = "focus_n_kitti" if folder == "kitti" else "focus_n"
    assert resolve(config, {"data.root": str(real_data / folder)}).cfg.size == size


def test_mmdetections_inference_finds_what_the_detector_does(trained):
    assert_mmdet_agrees(trained.parent, scene(np.random.default_rng(3))[0], ("square",))


@pytest.mark.parametrize("size", [None, (192, 64)])
def test_check_shows_the_warp_that_the_focus_configs_fit(band, size):
    overrides = {"data.root": str(band), "pretrained": "none"} | ({"size": size} if size else {})
    resolved, report = resolve("focus_n", overrides), api.check(band, size=size).report
    assert FocusFit(**resolved.cfg.focus) == RECIPE
    assert report.focus == replace(mapping_of(resolved.cfg), view_across=(), view_down=())
    assert report.statistics["focus"] in resolved.notes


def test_a_plain_runner_refuses_to_score_a_checkpoint_through_another_focus(band, trained, tmp_path):
    overrides = {"focus.strength": 0.3, "work_dir": str(tmp_path), "load_from": str(trained)}
    with pytest.raises(UserError, match="another focus"):
        Runner.from_cfg(resolve(trained.parent / "config.py", overrides).cfg).test()
