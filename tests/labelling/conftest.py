from pathlib import Path

import pytest

from labelling.shapes import open_model, write_video


@pytest.fixture(autouse=True)
def colour_teacher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mao_yolo.api.labelling.Detector", open_model)


@pytest.fixture
def video():
    return write_video(Path("street.mp4"))
