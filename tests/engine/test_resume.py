"""MAO's schedule over six epochs of three steps: the backbone is frozen for the first two."""

import errno
import json
import os
import shutil
import signal

import cv2
import pytest
import torch

from mao_yolo.cli import main
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.hooks import HistoryHook, average
from processes import python

KILLED = """
import os, signal, sys
from pathlib import Path
from mao_yolo.cli import main
from mao_yolo.engine.hooks import HistoryHook

def kill():
    os.kill(os.getpid(), signal.SIGKILL)

def after_train_iter(self, runner, original=HistoryHook.after_train_iter, **kwargs):
    original(self, runner, **kwargs)
    if runner.iter == 4 and sys.argv[1] == "mid-epoch":
        kill()
    if runner.iter == 8 and sys.argv[1] == "mid-save":
        def half_written(descriptor):
            if list(Path(runner.work_dir).glob(".last.pth.*")):
                os.ftruncate(descriptor, 1000)
                kill()
        os.fsync = half_written

HistoryHook.after_train_iter = after_train_iter
main(sys.argv[2:])
"""


@pytest.fixture(scope="module")
def start(small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    assert (
        main(["train", "yolov5_n", "--work-dir", str(folder), "--pretrained=none", "--epochs=1", *small]) == 0
    )
    return folder / "best.pth"


@pytest.fixture(scope="module")
def command(small, start):
    return [
        "train",
        "mao_yolov5_n_voc",
        "--pretrained",
        str(start),
        "--epochs=6",
        "--seed=3",
        *small,
        "--work-dir",
    ]


@pytest.fixture(scope="module")
def unbroken(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert main([*command, str(folder)]) == 0
    return folder


def assert_same_run(folder, other):
    def outcome(path):
        last, best = torch.load(path / "last.pth"), Checkpoint.load(path / "best.pth")
        tensors = last["state_dict"], last["ema_state_dict"], last["optimizer"]["state"], best.state_dict
        epochs = json.loads((path / "history.json").read_text())["epochs"]
        return tensors, [best.epoch, *(row | {"seconds": 0} for row in epochs)]

    (tensors, facts), (expected_tensors, expected_facts) = outcome(folder), outcome(other)
    assert facts == expected_facts
    torch.testing.assert_close(tensors, expected_tensors, atol=0, rtol=0)


def stop_at(monkeypatch, step, action):
    original = HistoryHook.after_train_iter

    def after_train_iter(self, runner, **kwargs):
        original(self, runner, **kwargs)
        if runner.iter == step:
            action()

    monkeypatch.setattr(HistoryHook, "after_train_iter", after_train_iter)


def ctrl_c():
    raise KeyboardInterrupt


def test_a_run_killed_mid_epoch_and_then_mid_save_ends_as_an_unbroken_one(command, unbroken, tmp_path):
    for moment, flags, epochs_kept in (("mid-epoch", [], 1), ("mid-save", ["--resume"], 2)):
        process = python("-c", KILLED, moment, *command, tmp_path, *flags, check=False)
        assert process.returncode == -signal.SIGKILL
        assert Checkpoint.load(tmp_path / "last.pth").epoch == epochs_kept
    assert main([*command, str(tmp_path), "--resume"]) == 0
    assert_same_run(tmp_path, unbroken)
    assert not list(tmp_path.glob(".*.partial"))


def test_ctrl_c_and_a_full_disk_lose_nothing_and_flags_are_remembered(command, unbroken, tmp_path, capsys):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        stop_at(patch, 1, ctrl_c)
        assert main([*command, str(tmp_path)]) == 130
    resume = ["train", "mao_yolov5_n", "--device=cpu", "--work-dir", str(tmp_path), "--resume"]
    with pytest.MonkeyPatch.context() as patch:
        stop_at(patch, 13, lambda: patch.setattr(os, "fsync", no_space))
        assert main(resume) == 1
    assert "No space left" in capsys.readouterr().err
    assert Checkpoint.load(tmp_path / "last.pth").epoch == 4
    assert main(resume) == 0
    assert_same_run(tmp_path, unbroken)


def test_only_pretrained_backbone_weights_are_frozen_and_only_at_first(
    command, start, unbroken, tmp_path, monkeypatch
):
    stop_at(monkeypatch, 0, ctrl_c)
    main([*command, str(tmp_path / "0")])
    monkeypatch.undo()
    stop_at(monkeypatch, 6, ctrl_c)
    main([*command, str(tmp_path / "2")])
    first, frozen, last = (
        {
            key.removeprefix("module."): raw
            for key, raw in torch.load(folder / "last.pth")["ema_state_dict"].items()
        }
        for folder in (tmp_path / "0", tmp_path / "2", unbroken)
    )
    pretrained = {key for key in Checkpoint.load(start).state_dict if key.startswith("backbone.")}
    assert all(torch.equal(first[key], frozen[key]) for key in pretrained)
    for new_or_neck in ("backbone.stage4.3.mlp.2.weight", "neck.reduce.0.bn.running_mean"):
        assert not torch.equal(first[new_or_neck], frozen[new_or_neck])
    assert not any(torch.equal(first[key], last[key]) for key in pretrained)


def test_another_seed_gives_another_run(command, unbroken, tmp_path):
    assert main([*command, str(tmp_path), "--seed=4"]) == 0
    with pytest.raises(AssertionError):
        assert_same_run(tmp_path, unbroken)


def test_resuming_a_finished_run_changes_no_checkpoint(command, unbroken, tmp_path, cli):
    folder = shutil.copytree(unbroken, tmp_path / "run")
    assert (
        cli(*command, folder, "--resume")["mAP50"]
        == json.loads((unbroken / "result.json").read_text())["mAP50"]
    )
    assert_same_run(folder, unbroken)


def test_what_cannot_be_resumed_is_named(command, unbroken, scenes, tmp_path, cli_error):
    folder = shutil.copytree(unbroken, tmp_path / "run")
    assert "max_epochs was 6 and is now 9" in cli_error(*command, folder, "--resume", "--epochs=9")
    data = shutil.copytree(scenes, tmp_path / "data")
    (data / "training/label_2/synthetic_train_0001.txt").write_text("")
    assert "the labels' checksum was" in cli_error(*command, folder, "--resume", "--data", data)
    data = shutil.copytree(scenes, tmp_path / "other pictures")
    image = str(data / "training/image_2/synthetic_train_0001.jpg")
    cv2.imwrite(image, cv2.imread(image)[::-1])
    assert f"did not train on {image}" in cli_error(*command, folder, "--resume", "--data", data)
    os.truncate(folder / "last.pth", 9999)
    assert "cut off" in cli_error(*command, folder, "--resume")


def test_a_changed_optimiser_is_remembered(command, tmp_path, monkeypatch):
    config = tmp_path / "adam.py"
    config.write_text(
        '_base_ = "mao_yolo::mao/mao_yolov5_n_voc.py"\n'
        'optim_wrapper = dict(optimizer=dict(_delete_=True, type="SGD", lr=0.001))'
    )
    with monkeypatch.context() as patch:
        stop_at(patch, 4, ctrl_c)
        flags = [*command[2:], str(tmp_path / "run"), "--cfg-options", "optim_wrapper.optimizer.type=AdamW"]
        assert main(["train", str(config), *flags]) == 130
    assert main(["train", str(config), "--work-dir", str(tmp_path / "run"), "--resume", "--no-report"]) == 0
    assert "exp_avg" in torch.load(tmp_path / "run/last.pth")["optimizer"]["state"][0]


@pytest.mark.parametrize(("start_score", "share"), [(0.3, 0.25), (0.2, 0)])
def test_the_average_keeps_a_quarter_of_an_able_start_across_a_resume(
    small, start, tmp_path, monkeypatch, start_score, share
):
    def stop_once(self, runner, original=HistoryHook.before_train_epoch):
        if runner.epoch == 1 and not runner._resume:
            raise KeyboardInterrupt
        original(self, runner)

    monkeypatch.setattr(HistoryHook, "before_train_epoch", stop_once)
    monkeypatch.setattr(average, "score_start", lambda *_: start_score)
    flags = [f"--pretrained={start}", f"--work-dir={tmp_path}", "--epochs=2"]
    command = ["train", "yolov5_n", *flags, *small, "default_hooks.ema.momentum=0.999999"]
    assert main(command) != 0
    assert main([*command, "--resume"]) == 0
    before, after = Checkpoint.load(start).state_dict, torch.load(tmp_path / "last.pth")
    for key in ("neck.reduce.0.conv.weight", "bbox_head.head_module.convs_pred.0.bias"):
        raw = after["ema_state_dict"][f"module.{key}"]
        assert (raw - before[key]).abs().max() > 1e-4
        torch.testing.assert_close(
            after["state_dict"][key], (1 - share) * raw + share * before[key], atol=1e-6, rtol=0
        )
