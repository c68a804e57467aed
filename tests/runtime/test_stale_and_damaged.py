"""Cached conversions and exports are checked before they are believed."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from mmyolo.registry import MODELS

from mao_yolo import Detector
from mao_yolo.core.errors import UserError
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.export.libraries import require
from mao_yolo.runtime.backends import openvino

OWN_NECK = """
from mmyolo.registry import MODELS
from own_gain import GAIN

@MODELS.register_module()
class EditedNeck(MODELS.get("PANNeck")):
    def forward(self, feats):
        return [GAIN * each for each in super().forward(feats)]
"""


def zero_some(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 4096] = bytes(4096)
    assert content != path.read_bytes()
    path.write_bytes(content)


def with_neck(checkpoint, name):
    loaded = Checkpoint.load(checkpoint)
    replace(loaded, model=loaded.model | {"neck": loaded.model["neck"] | {"type": name}}).save(
        Path("own.pth")
    )


def test_a_damaged_export_is_refused(exports):
    zero_some(Path(shutil.copytree(exports["openvino"], "folder"), "model.bin"))
    zero_some(Path(shutil.copy(exports["onnx"], "file.onnx")))
    for path in ("folder", "file.onnx"):
        with pytest.raises(UserError, match="damaged"):
            Detector(path)


def test_an_export_survives_windows_line_endings(exports, reference, images):
    graph = Path(shutil.copytree(exports["openvino"], "folder"), "model.xml")
    graph.write_bytes(graph.read_bytes().replace(b"\n", b"\r\n"))
    assert Detector("folder", tune=False)(images[0]).labels == reference(images[0]).labels


def test_a_damaged_cache_entry_is_rebuilt(checkpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    Detector(checkpoint, backend="onnxruntime")
    (entry,) = tmp_path.glob("converted/*")
    whole = entry.read_bytes()
    zero_some(entry)
    Detector(checkpoint, backend="onnxruntime")
    assert entry.read_bytes() == whole


def test_an_edit_too_small_to_verify_still_converts_anew(checkpoint, tmp_path, monkeypatch, request):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    Path("edited_neck.py").write_text(OWN_NECK)
    Path("own_gain.py").write_text("GAIN = 1.0")
    __import__("edited_neck")
    request.addfinalizer(lambda: MODELS.module_dict.pop("EditedNeck"))
    with_neck(checkpoint, "EditedNeck")
    for text, entries in (("GAIN = 1.0", 1), ("GAIN = 1.0", 1), ("GAIN = 1.000001", 2)):
        Path("own_gain.py").write_text(text)
        Detector("own.pth", backend="onnxruntime")
        assert len(list(tmp_path.glob("converted/*"))) == entries


def test_a_part_that_changes_without_its_file_converts_anew(checkpoint, images, request):
    """This is what a notebook's cell does."""

    @MODELS.register_module()
    class CellNeck(MODELS.get("PANNeck")):
        gain = 1.0

        def forward(self, feats):
            return [self.gain * each for each in super().forward(feats)]

    request.addfinalizer(lambda: MODELS.module_dict.pop("CellNeck"))
    with_neck(checkpoint, "CellNeck")
    before = Detector("own.pth", backend="onnxruntime")(images[0])
    CellNeck.gain = 0.8
    after, expected = (
        Detector("own.pth", "cpu", backend=name)(images[0]) for name in ("onnxruntime", "torch")
    )
    np.testing.assert_allclose(after.scores, expected.scores, atol=1e-3)
    assert abs(after.scores[0] - before.scores[0]) > 0.01


def test_a_cached_start_needs_no_torch(checkpoint, images):
    program = """
import sys, mao_yolo
mao_yolo.Detector(sys.argv[1], "cpu", backend="onnxruntime")(sys.argv[2])
print("torch" in sys.modules)
"""
    words = [sys.executable, "-c", program, checkpoint, images[0]]
    assert [subprocess.run(words, capture_output=True, text=True).stdout for _ in range(2)][1] == "False\n"


@pytest.mark.skipif(not torch.cpu._is_avx2_supported(), reason="graphs are tuned only on x86")
def test_the_export_check_runs_the_winograd_graph(checkpoint, tmp_path, monkeypatch, cli_error):
    def spoil(model):
        first = next(node for node in model.get_ordered_ops() if node.get_type_name() == "Convolution")
        first.set_argument(1, require("openvino").opset13.negative(first.input_value(1)).output(0))

    monkeypatch.setattr(openvino, "use_winograd", spoil)
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    assert "tuned openvino and torch disagree" in cli_error("export", checkpoint, "--out", "out")
    assert Detector(checkpoint, "cpu", tune=False).backend.name == "torch"


def test_nan_scores_are_an_error(checkpoint, images):
    loaded = Checkpoint.load(checkpoint)
    next(iter(loaded.state_dict.values())).fill_(torch.nan)
    loaded.save(Path("nan.pth"))
    for backend in ("torch", None):
        with pytest.raises(UserError, match="NaN"):
            Detector("nan.pth", "cpu", backend=backend)(images[0])
