import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import pytest

from mao_yolo import Detector
from mao_yolo.cli import main
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.config import find_config
from mao_yolo.engine.train import train


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Commands write below the working directory by default."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """Scenes to train on, and others to validate on."""
    root = tmp_path_factory.mktemp("roads")
    write_scenes(root, {"train": 24, "val": 8}, (192, 96))
    return root


@pytest.fixture(scope="session")
def images(data, tmp_path_factory):
    """Twelve of the training scenes, in a folder of their own."""
    folder = tmp_path_factory.mktemp("images")
    return [Path(shutil.copy(image, folder)) for image in sorted(data.rglob("*_train_*.jpg"))[:12]]


@pytest.fixture(scope="session")
def run(data, tmp_path_factory):
    """A narrow XCL-YOLO that has learnt the scenes, and its result."""
    folder = tmp_path_factory.mktemp("run")
    overrides = {
        **{"data.root": str(data), "work_dir": str(folder), "size": (128, 64), "device": "cpu"},
        **{"train_cfg": dict(max_epochs=40, val_interval=40), "train_dataloader.batch_size": 3},
        **{"augment": dict(_delete_=True), "model.widen_factor": 0.125, "precision": "float32"},
    }
    return folder, train(find_config("xcl_yolo_n_demo"), overrides)


@pytest.fixture(scope="session")
def checkpoint(run):
    return run[0] / "last.pth"


@pytest.fixture(scope="session")
def exports(checkpoint):
    paths = {kind: checkpoint.with_name(f"as {kind}") for kind in ("onnx", "openvino")}
    for kind, path in paths.items():
        assert main(["export", str(checkpoint), "--format", kind, "--out", str(path), "--debug"]) == 0
    return paths


@pytest.fixture(scope="session")
def model(exports):
    """The export that opens soonest."""
    return exports["onnx"]


@pytest.fixture(scope="session")
def reference(checkpoint):
    return Detector(checkpoint, "cpu", backend="torch")


@pytest.fixture(scope="session")
def renamed(checkpoint):
    """The checkpoint, with class names that are easy to mishandle."""
    loaded = Checkpoint.load(checkpoint)
    replace(loaded, card=replace(loaded.card, classes=("行人", '=[red]"car",'))).save(
        path := checkpoint.with_name("renamed.pth")
    )
    return path


@pytest.fixture(scope="session")
def video(images, tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "drive 100%d.avi"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"FFV1"), 12, (192, 96))
    for image in images:
        writer.write(cv2.imread(str(image)))
    writer.release()
    return path
