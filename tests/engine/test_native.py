"""Our configs under mmengine's plain Runner and MMDetection's own tools."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import mmdet
import pytest
import torch
from mmengine import Config
from mmengine.registry import DATASETS, MODELS, RUNNERS
from mmengine.runner import IterBasedTrainLoop, Runner

from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import plain, shipped_configs
from mao_yolo.engine.keys import stale_keys
from mao_yolo.engine.resolve import resolve
from mao_yolo.reports.history import read_run_file
from processes import python

PAPERS = {
    name: path
    for name, path in shipped_configs().items()
    if name.endswith(("_kitti", "_kitti3", "_voc")) and not name.startswith("focus")
}
MMDET_TOOLS = Path(mmdet.__file__).parent / ".mim/tools"


# An ablation for own data is its twin's model on yolov5_n's recipe, which a test of the configs holds.
RESOLVED = [
    pytest.param(name, marks=[pytest.mark.slow] if path.match("own_data/ablation/*") else [])
    for name, path in shipped_configs().items()
    if not name.endswith("_coco")
]


@pytest.mark.parametrize("name", RESOLVED)
def test_every_resolved_config_trains_a_step_and_validates(name, scenes, tmp_path):
    overrides = {
        **{
            "data.root": scenes,
            "work_dir": tmp_path,
            "size": (128, 96),
            "pretrained": "none",
            "log_level": "ERROR",
        },
        **{"train_cfg.max_epochs": 1, "train_dataloader.batch_size": 2, "default_hooks.save": None},
        **{"train_dataloader.dataset.indices": 2, "val_dataloader.dataset.indices": 2},
        "model.widen_factor": 0.25 if "_sa" in name else 0.125,
    }
    runner = Runner.from_cfg(resolve(name, overrides).cfg)
    runner.train()
    logged = {key: values.current() for key, values in runner.message_hub.log_scalars.items()}
    assert (runner.iter, len(runner.val_evaluator.metrics[0].scored.split)) == (1, 2)
    assert 0 < logged["train/loss"] < 1e6 and 0 <= logged["val/mAP50"] <= 1


@pytest.mark.parametrize("name", PAPERS)
def test_a_papers_config_is_complete_as_shipped(name):
    cfg = Config.fromfile(PAPERS[name])
    assert not list(stale_keys(cfg))
    if cfg.optim_wrapper.get("nominal_batch"):
        assert cfg.optim_wrapper.batch_size_per_gpu == cfg.train_dataloader.batch_size
    cfg.model.widen_factor = 0.25
    assert (
        MODELS.build(cfg.model).bbox_head.num_classes
        == {"voc": 20, "kitti": 2, "kitti3": 3}[name.split("_")[-1]]
    )


@pytest.fixture
def as_shipped(scenes, tmp_path, monkeypatch):
    """XCL-YOLO's config in a folder that has the data where it says."""
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    Path("data/kitti").symlink_to(scenes)
    cfg = Config.fromfile(PAPERS["xcl_yolo_n_kitti"])
    cfg.work_dir, cfg.pretrained, cfg.train_cfg.max_epochs, cfg.model.widen_factor = "run", "none", 1, 0.0625
    return cfg


def test_a_plain_runner_trains_and_tests_a_config_as_shipped(as_shipped):
    assert DATASETS.build(as_shipped.train_dataloader.dataset)[0]["canvas"].shape == (192, 640, 3)
    runner = Runner.from_cfg(as_shipped)
    runner.train()
    assert runner.test()["mAP50"] == json.loads(Path("run/history.json").read_text())["epochs"][0]["mAP50"]
    assert Checkpoint.load(Path("run/last.pth")).card.classes == ("Person", "Car")
    with pytest.raises(UserError, match="already holds a run"):
        Runner.from_cfg(as_shipped).train()


@pytest.mark.parametrize(
    ("key", "value"),
    [("size", (320, 96)), ("augment.mosaic", 0), ("data.preset", "kitti3"), ("focus.strength", 0.5)],
)
def test_a_plain_runner_refuses_a_short_key_that_was_not_resolved(as_shipped, key, value):
    as_shipped.merge_from_dict({key: value})
    with pytest.raises(UserError, match=f"`{key.partition('.')[0]}` has not been carried"):
        Runner.from_cfg(as_shipped).train()
    assert not list(stale_keys(RUNNERS.build(as_shipped).cfg))


def test_resolve_is_pure_and_repeats_itself(as_shipped, capfd):
    before = plain(as_shipped)
    once = resolve(as_shipped, {"size": (64, 32), "train_cfg.max_epochs": 40})
    assert plain(as_shipped) == before and capfd.readouterr() == ("", "")
    assert [path.name for path in Path().iterdir()] == ["data"]
    assert plain(resolve(once.cfg).cfg) | {"provenance": None} == plain(once.cfg) | {"provenance": None}


def test_an_override_of_a_resolved_config_leaves_nothing_stale(as_shipped):
    once = resolve(as_shipped, {"size": (32, 32), "train_cfg.max_epochs": 40, "precision": "bfloat16"}).cfg
    assert once.model.bbox_head.anchors and once.param_scheduler[0].end == 3
    changes = {
        "size": (640, 320),
        "train_cfg.max_epochs": 16,
        "precision": "float32",
        "train_dataloader.batch_size": 2,
    }
    changes |= {"augment": dict(_delete_=True, flip=1), "data.class_map": {"Person": None}}
    twice, direct = (plain(resolve(cfg, changes).cfg) for cfg in (once, as_shipped))
    assert twice == direct
    assert (twice["model"]["num_classes"], twice["param_scheduler"][0]["end"]) == (1, 12)


def test_mmdetections_own_tools_train_resume_and_test_as_ours_do(scenes, tmp_path):
    options = {"data.root": scenes, "pretrained": "none", "size": "(128,64)", "model.widen_factor": 0.0625}
    options |= {
        "train_cfg.max_epochs": 3,
        "train_dataloader.batch_size": 4,
        "default_hooks.checkpoint.interval": 1,
    }
    flags = ["--cfg-options", *(f"{key}={value}" for key, value in options.items())]
    script = [MMDET_TOOLS / "train.py", PAPERS["xcl_yolo_n_kitti"], "--work-dir"]
    subprocess.run([sys.executable, *script, tmp_path / "whole", *flags], check=True)  # from a bare start
    python(*script, tmp_path / "resumed", "--resume", tmp_path / "whole/epoch_2.pth", *flags)
    # In a new process too, since earlier tests may have changed torch's threads, and with them its rounding.
    run = tmp_path / "ours"
    python("-m", "mao_yolo", "train", "xcl_yolo_n_kitti", "--work-dir", run, "--no-report", *flags)
    ours, *theirs = (
        Checkpoint.load(tmp_path / name / "last.pth").state_dict for name in ("ours", "whole", "resumed")
    )
    torch.testing.assert_close(theirs, [ours, ours], atol=1e-4, rtol=1e-3)

    test = [
        sys.executable,
        "-m",
        "mao_yolo.compat",
        MMDET_TOOLS / "test.py",
        run / "config.py",
        run / "last.pth",
    ]
    printed = subprocess.check_output([*test, "--work-dir", tmp_path / "test"], text=True)
    assert f"mAP50: {read_run_file(run / 'result.json')['mAP50']:.4f}" in printed


def test_a_change_to_a_copy_is_refused_and_not_undone(as_shipped):
    for cfg in (as_shipped, resolve(as_shipped).cfg):
        cfg.train_dataloader.dataset.pipeline[0].augment = dict(cfg.augment, mosaic=0)
        with pytest.raises(UserError, match="FusedAugmentation's `augment` is only a copy"):
            resolve(cfg)


def test_a_loaders_split_is_set_in_data(as_shipped):
    as_shipped.train_dataloader.dataset.split = "trainval"
    with pytest.raises(UserError, match=r"data\.train_split='trainval'"):
        resolve(as_shipped)


def test_a_variable_counts_as_used_only_under_its_own_key(as_shipped):
    as_shipped.max_epochs = as_shipped.train_dataloader.batch_size
    with pytest.raises(UserError, match="`max_epochs` has no effect"):
        resolve(as_shipped)
    as_shipped.train_cfg.max_epochs = as_shipped.max_epochs
    assert resolve(resolve(as_shipped, {"train_cfg.max_epochs": 3}).cfg).cfg.train_cfg.max_epochs == 3


def test_the_overridden_one_of_pretrained_and_load_from_holds(as_shipped):
    as_shipped.load_from = "theirs.pth"
    assert resolve(as_shipped).cfg.load_from == "theirs.pth"
    assert resolve(as_shipped, {"pretrained": "none"}).cfg.load_from is None


def test_a_run_by_iterations_is_saved_as_it_goes_and_resumes_from_a_named_file(as_shipped, monkeypatch):
    as_shipped.train_cfg = dict(type="IterBasedTrainLoop", max_iters=5, val_interval=2)
    as_shipped.train_dataloader.update(batch_size=2, sampler=dict(type="InfiniteSampler"))
    as_shipped.size, as_shipped.default_hooks.param_scheduler, as_shipped.param_scheduler = (
        (96, 32),
        None,
        None,
    )
    step = IterBasedTrainLoop.run_iter
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            IterBasedTrainLoop, "run_iter", lambda loop, batch: 1 / (loop.iter - 3) and step(loop, batch)
        )
        api.train(as_shipped, report=False)
    assert torch.load("run/last.pth")["meta"]["iter"] == 2
    api.train(as_shipped, cfg_options={"resume": True, "load_from": "run/last.pth"}, report=False)
    assert torch.load("run/last.pth")["meta"]["iter"] == 5

    shutil.copytree("run", "other")
    as_shipped.resume, as_shipped.load_from = True, "other/last.pth"
    with pytest.raises(UserError, match="already holds a run"):
        RUNNERS.build(as_shipped).train()


def test_a_resumed_run_keeps_the_rates_that_were_chosen_for_it(scenes, tmp_path):
    settings = {"data.root": scenes, "size": (64, 32), "work_dir": tmp_path, "train_cfg.max_epochs": 1}
    settings["model.widen_factor"] = 0.0625
    Runner.from_cfg(resolve("yolov5_n", settings | {"pretrained": "none"}).cfg).train()
    assert resolve("yolov5_n", settings | {"resume": True}).cfg.optim_wrapper.optimizer.lr == 2e-3
