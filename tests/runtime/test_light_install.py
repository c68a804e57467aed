import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
sockets = []
sys.addaudithook(lambda event, args: event.startswith("socket.") and sockets.append(event) or None)
from mao_yolo.cli import main
status = main(sys.argv[2:])
assert not sockets, sockets
sys.exit(status)
"""
HEAVY = "torch torchvision mmcv mmengine mmdet mmyolo onnx nncf scipy"


def run(*words, **environment):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("kind", "absent"), [("openvino", "onnxruntime"), ("onnx", "openvino"), ("onnx", "onnxruntime")]
)
def test_an_export_runs_without_torch_and_leaves_no_trace(kind, absent, exports, images, reference, tmp_path):
    """Telemetry, where it is on, keeps an id in the home folder."""
    (home := tmp_path / "home").mkdir()
    words = "predict", exports[kind], images[0], "--out", "out", "--json"
    done = run(sys.executable, "-c", WITHOUT, f"{HEAVY} {absent}", *words, HOME=str(home))
    assert done.returncode == 0, done.stderr
    np.testing.assert_allclose(
        json.loads(done.stdout)["results"][0]["boxes"], reference(images[0]).boxes, atol=0.02
    )
    assert list(home.iterdir()) == []


def test_tracks_counts_and_video_need_no_torch_and_send_nothing(model, video):
    """The one socket is urllib3's, which learns on import whether there is IPv6."""
    script = WITHOUT.replace("assert not sockets", "assert set(sockets) <= {'socket.__new__', 'socket.bind'}")
    words = "predict", model, video, "--line", "96,96,96,0", "--out", "out"
    done = run(sys.executable, "-c", script, HEAVY.removesuffix(" scipy"), *words)
    assert done.returncode == 0, done.stderr
    assert Path("out/counts.png").exists()


def test_a_checkpoint_without_torch_says_what_is_missing(checkpoint, images, tmp_path):
    done = run(
        sys.executable, "-c", WITHOUT, HEAVY, "predict", checkpoint, images[0], MAO_YOLO_CACHE=str(tmp_path)
    )
    assert done.returncode == 1 and "needs the full install" in done.stderr


@pytest.mark.slow
def test_the_documented_light_install(exports, images, data, video):
    pip = "light/bin/pip", "install"
    for words in (
        (sys.executable, "-m", "venv", "light"),
        (*pip, "-r", ROOT / "requirements-runtime.txt"),
        (*pip, "--no-deps", ROOT, "trackers"),
        ("light/bin/mao-yolo", "predict", exports["openvino"], video, "--line", "96,0,96,96", "--out", "out"),
        *(("light/bin/mao-yolo", "predict", path, images[0], "--save", "drawn") for path in exports.values()),
        ("light/bin/mao-yolo", "benchmark", exports["openvino"], "--seconds", "0"),
        ("light/bin/mao-yolo", "test", exports["openvino"], "--data", data, "--json"),
    ):
        assert (done := run(*words)).returncode == 0, done.stderr
    assert json.loads(done.stdout)["mAP50"] > 0.5
    assert run("light/bin/python", "-c", "import torch").returncode == 1
