import json
import os
import shutil
from dataclasses import replace

import pytest
import torch
from mmengine import Config
from mmengine.runner import Runner

from engine.mmdet_inference import assert_mmdet_agrees
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.run_folder import RunFolder

QUICK = ("--pretrained", "none", "--epochs", "1")


@pytest.fixture
def run(learnt_run):
    return learnt_run


def test_training_learns_and_test_agrees(run, cli):
    folder, result = run
    assert result["mAP50"] > 0.5
    tested = cli("test", folder / "config.py", folder / "last.pth", "--split", "train")
    assert tested["mAP50"] == pytest.approx(result["mAP50"], abs=2e-3)
    assert (tested["protocol"], list(tested["per_class"])) == ("voc12", ["Person", "Car"])


def test_a_run_leaves_its_history_plots_and_logs(run):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    folder, result = run
    epochs = json.loads((folder / "history.json").read_text())["epochs"]
    assert [row["epoch"] for row in epochs if "mAP50" in row] == [30, 60]
    assert epochs[-1]["loss"] < 0.6 * epochs[0]["loss"]
    assert result["images_per_second"] == pytest.approx(59 * 12 / sum(row["seconds"] for row in epochs[1:]))
    assert Checkpoint.load(folder / "best.pth").epoch == result["best_epoch"]
    assert all(read_image(folder / name).std() > 0 for name in ("curves.png", "pr_curves.png"))
    assert "Epoch(val) [60]" in (folder / "train.log").read_text()
    events = EventAccumulator(str(next(folder.glob("*/vis_data")))).Reload()
    assert events.Scalars("mAP50")[-1].value == pytest.approx(result["mAP50"])


def test_mmdetections_inference_finds_what_the_detector_does(run, scenes):
    assert_mmdet_agrees(run[0], next(scenes.rglob("*train_0003.jpg")), ("Person", "Car"))


def test_a_plain_runner_tests_the_runs_config_and_checkpoint(run, cli, tmp_path):
    cfg = Config.fromfile(run[0] / "config.py")
    cfg.work_dir, cfg.load_from = str(tmp_path), str(run[0] / "last.pth")
    runner = Runner.from_cfg(cfg)
    assert runner.val()["mAP50"] == pytest.approx(run[1]["mAP50"], abs=1e-6)
    ours = cli("test", run[0] / "last.pth", "--backend=torch", "--split=val", "--out", tmp_path / "test")
    assert runner.test()["mAP50"] == pytest.approx(ours["mAP50"], abs=1e-3) != 0


def test_the_python_function_prints_only_progress_and_returns_the_notes(scenes, tmp_path, capfd):
    options = {"model.widen_factor": 0.0625}
    run = api.train(
        "yolov5_n", data=scenes, epochs=2, size=100, pretrained="none", work_dir=tmp_path, cfg_options=options
    )
    printed = capfd.readouterr()
    assert [line[:9] for line in (printed.out + printed.err).splitlines()] == ["Epoch 1/2", "Epoch 2/2"]
    assert {"Canvas: 128x128, rounded up to a multiple of 32.", "Starting from random weights."} <= {
        *run.notes
    }
    assert (run.checkpoint, run.report.is_file(), len(run.scored.split)) == (tmp_path / "last.pth", True, 5)


def test_checkpoints_are_plain_data(run):
    for name in ("best.pth", "last.pth"):
        content = torch.load(run[0] / name, weights_only=True)
        assert (content["version"], content["classes"], content["model"]["num_classes"]) == (
            2,
            ["Person", "Car"],
            2,
        )


@pytest.mark.parametrize(
    "part",
    [
        {"type": "pathlib.Path"},
        {"type": "mmdet.KnowledgeDistillationSingleStageDetector", "teacher_config": "teacher.py"},
        {"type": "PANNeck", "_scope_": "json"},
        {"type": "PANNeck", "fusion": [{"type": "Pretrained"}]},
    ],
)
def test_a_checkpoint_cannot_name_code_to_run(run, part):
    checkpoint = Checkpoint.load(run[0] / "best.pth")
    with pytest.raises(UserError, match="not known to be safe"):
        replace(checkpoint, model=checkpoint.model | {"neck": part}).build_model()


def test_a_cut_off_or_newer_checkpoint_gets_one_message(run, small, tmp_path, cli_error):
    path = shutil.copy(run[0] / "best.pth", tmp_path / "model.pth")
    torch.save(torch.load(path) | {"version": 99}, path)
    assert "format version 99" in cli_error("test", path)
    content = bytearray((run[0] / "best.pth").read_bytes())
    content[len(content) // 2 : len(content) // 2 + 4096] = bytes(4096)
    (zeroed := tmp_path / "zeroed.pth").write_bytes(content)
    assert "does not match its checksum" in cli_error("test", zeroed)
    assert "does not match its checksum" in cli_error(
        "train", "xcl_yolo_n", *small, "--pretrained", zeroed, "--work-dir", tmp_path / "run"
    )
    os.truncate(path, 50_000)
    assert "model.pth is cut off" in cli_error("test", "xcl_yolo_n_kitti", path)


def test_attention_maps_cover_every_block_and_level(run, scenes, cli, tmp_path):
    image = next(scenes.rglob("*.jpg"))
    result = cli("attention", run[0] / "best.pth", image, "--out", tmp_path / "heat.png")
    assert len(result["maps"]) == 7 + 4
    assert result["maps"][-4] == "stride 4 features"
    assert read_image(tmp_path / "heat.png").std() > 0


def test_the_sample_browser_takes_the_flag_that_its_error_advises(cli, cli_error, tmp_path):
    write_scenes(data := tmp_path / "roads", {"train": 3, "val": 1}, (192, 96))
    (data / "training/label_2/synthetic_train_0000.txt").unlink()
    words = "browse", "yolov5_n", "--data", data, "--size", 64, "--out", tmp_path / "samples.png"
    assert "--unlabelled skip" in cli_error(*words)
    assert len(cli(*words, "--unlabelled", "skip")["images"]) == 2


def test_the_sample_browser_draws_each_epoch_anew(small, cli, tmp_path):
    flags = [flag for flag in small if flag not in ("--batch-size", "4", "--device", "cpu", "--no-report")]
    for epoch in (1, 2):
        cli("browse", "xcl_yolo_n", "--epoch", epoch, "--out", tmp_path / f"{epoch}.png", *flags)
    assert (read_image(tmp_path / "1.png") != read_image(tmp_path / "2.png")).mean() > 0.3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["xcl_yolo_n_kiti"], "Did you mean xcl_yolo_n_kitti"),
        (["xcl_yolo_n", "--data", "no/such/folder"], "no/such/folder"),
        (["xcl_yolo_n", "--pretrained", "absent.pt"], "no weights file absent.pt"),
        (["xcl_yolo_n", "--device", "cuda:99"], "no cuda:99"),
        (["xcl_yolo_n", "--size", "99999x64"], "at most 8192"),
        (["xcl_yolo_n", "--resume"], "no run to resume"),
        (["xcl_yolo_n", "--launcher", "pytorch"], "started by torchrun"),
        (["xcl_yolo_n", "--cfg-options", "modle.widen_factor=1"], "Did you mean model"),
        (["xcl_yolo_n", "--cfg-options", "load_from=a.pth"], "no checkpoint a.pth"),
        (["xcl_yolo_n", "--cfg-options", "img_scale=320"], "Use `size` instead"),
        (["xcl_yolo_n", "--cfg-options", "val_dataloader.dataset.size=320"], "a copy of `size`"),
        (["xcl_yolo_n", "--cfg-options", "train_dataloader.dataset.data_root=x"], "data.root"),
        (["xcl_yolo_n", "--cfg-options", "data.roott=x"], "Did you mean root"),
        (["xcl_yolo_n", "--cfg-options", "precision=float16"], "needs a GPU"),
        (["xcl_yolo_n", "--cfg-options", "default_hooks.param_scheduler.decay=cos"], "Did you mean cosine"),
        (["xcl_yolo_n", "--cfg-options", "val_evaluator.type=Nope"], "val_evaluator"),
        (["xcl_yolo_n", "--cfg-options", "train_cfg.max_epoch=3"], "Did you mean max_epochs"),
        (["xcl_yolo_n", "--cfg-options", "augment.hsv=0.1"], "three numbers"),
        (["xcl_yolo_n", "--cfg-options", "model.neck.widht=1"], "widht"),
        (["xcl_yolo_n", "--cfg-options", "model.neck.reduce=[512,256]"], "needs 3 widths in `reduce`"),
        (["xcl_yolo_n", "--cfg-options", "augment.scale=7"], "augment.scale must lie between 0 and 1"),
        (["xcl_yolo_n", "--cfg-options", "data.val_split=vall"], "Did you mean val"),
        (["xcl_yolo_n", "--cfg-options", "optim_wrapper.optimizer.lr=-1"], "optim_wrapper"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_the_folder_usable(words, message, small, cli_error, tmp_path):
    assert message in cli_error("train", words[0], "--work-dir", tmp_path, *QUICK, *small, *words[1:])
    assert RunFolder.choose(tmp_path, "", resume=False)


def test_a_used_folder_is_never_overwritten(run, small, cli_error, tmp_path, monkeypatch):
    before = (run[0] / "last.pth").read_bytes()
    assert "already holds a run" in cli_error("train", "xcl_yolo_n", "--work-dir", run[0], *QUICK, *small)
    assert (run[0] / "last.pth").read_bytes() == before

    monkeypatch.chdir(tmp_path)
    for name in ("a", "a-2"):
        shutil.copytree(run[0], tmp_path / "work_dirs" / name)
    assert [RunFolder.choose(None, "a", resume).path.name for resume in (True, False, False)] == [
        "a-2",
        "a-3",
        "a-4",
    ]
    folder = RunFolder.choose("work_dirs/a", "a", resume=True)
    with folder.claimed(True), pytest.raises(UserError, match="Another process"), folder.claimed(True):
        pass


def test_divergence_stops_the_run_and_keeps_a_good_checkpoint(small, cli_error, tmp_path):
    wild = ("--epochs", 3, "--cfg-options", "optim_wrapper.optimizer.lr=1e30")
    assert "NaN" in cli_error("train", "yolov5_n_kitti", "--work-dir", tmp_path, *QUICK, *small, *wild)
    assert all(
        tensor.isfinite().all() for tensor in Checkpoint.load(tmp_path / "last.pth").state_dict.values()
    )


def test_a_folder_without_a_split_gets_one_that_test_uses_too(scenes, small, cli, tmp_path):
    data = shutil.copytree(scenes, tmp_path / "数据 集", ignore=shutil.ignore_patterns("ImageSets"))
    (data / "training/label_2/synthetic_train_0000.txt").write_text("")
    cli("train", "yolov5_n", "--work-dir", tmp_path / "run", *QUICK, *small, "--data", data, "--amp")
    splits = json.loads((tmp_path / "run/split.json").read_text())["splits"]
    assert sorted(map(len, splits.values())) == [2, 3, 12]
    assert Checkpoint.load(tmp_path / "run/best.pth").card.data.made_split == splits
    cli("test", tmp_path / "run/best.pth", "--show-dir", tmp_path / "shown")
    assert {path.stem for path in (tmp_path / "shown").glob("synthetic*")} == set(splits["test"])

    write_scenes(tmp_path / "more", {"new": 3}, (192, 96))
    shutil.copytree(tmp_path / "more/training", data / "training", dirs_exist_ok=True)
    further = ("--pretrained", tmp_path / "run/last.pth", "--class-map", "Person=walker")
    result = cli("train", tmp_path / "run/config.py", "--work-dir", tmp_path / "further", *further)
    extended = json.loads((tmp_path / "further/split.json").read_text())["splits"]
    assert all(set(splits[name]) <= set(extended[name]) for name in splits)
    assert sum(map(len, extended.values())) == 17 + 3
    assert list(result["per_class"]) == ["walker", "Car"]


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"size": (1242, 375)}, (1248, 384)),
        ({"size": (384, 1248)}, (384, 1248)),
        ({"size": "auto"}, (640, 320)),
    ],
)
def test_the_canvas_is_rounded_or_follows_the_data(scenes, overrides, expected):
    assert resolve("yolov5_n_kitti", {"data.root": str(scenes), **overrides}).cfg.size == expected


def test_anchors_are_refitted_only_where_they_miss_boxes(scenes):
    def anchors(size):
        return resolve("yolov5_n_kitti", {"data.root": str(scenes), "size": size}).cfg.model.bbox_head.anchors

    assert anchors((640, 320)) is None
    assert torch.tensor(anchors((64, 32))).max() < 32


def test_bfloat16_gives_nearly_the_same_loss(small, cli, tmp_path):
    def loss(precision):
        folder = tmp_path / precision
        cli(
            "train",
            "xcl_yolo_n",
            "--work-dir",
            folder,
            *QUICK,
            *small,
            "--cfg-options",
            f"precision={precision}",
        )
        return json.loads((folder / "history.json").read_text())["epochs"][0]["loss"]

    exact, rounded = loss("float32"), loss("bfloat16")
    assert rounded != exact
    assert rounded == pytest.approx(exact, rel=0.05)


@pytest.mark.gpu
@pytest.mark.parametrize("precision", ["auto", "float16", "float32"])
def test_cbam_trains_deterministically_on_a_gpu(precision, small, cli, tmp_path, request):
    request.addfinalizer(lambda: torch.use_deterministic_algorithms(False))
    options = ("--device", "cuda", "--cfg-options", f"precision={precision}", "randomness.deterministic=True")
    for name in "ab":
        cli("train", "xcl_yolo_n", "--work-dir", tmp_path / name, *QUICK, *small, *options)
    weights = [Checkpoint.load(tmp_path / name / "last.pth").state_dict for name in "ab"]
    torch.testing.assert_close(*weights, atol=0, rtol=0)
