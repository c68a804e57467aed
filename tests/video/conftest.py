import signal

import pytest

from mao_yolo.runtime import detector
from video.traffic import Squares, write_road


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Any model's name opens `Squares`, and Ctrl-C works as in a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(detector, "open_backend", lambda *given, **named: Squares())
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """Four seconds of the road, at ten frames a second."""
    return write_road(tmp_path_factory.mktemp("road") / "road.mp4")
