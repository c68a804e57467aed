import importlib
import sys

import pytest
from mmyolo.registry import MODELS

from mao_yolo.core.source_digest import custom_sources, package_sources, source_digest

BLOCK = """
import numpy
from mmyolo.registry import MODELS
from torch import nn

from .base import Base

@MODELS.register_module()
class DigestedBlock(Base, nn.Module):
    def forward(self, x):
        import digested_helper
        return digested_helper.scale(x)
"""
MODULES = ["digested", "digested.base", "digested.block", "digested_helper"]


@pytest.fixture
def files(tmp_path, monkeypatch):
    texts = {"digested/__init__": "", "digested/base": "class Base: ...", "digested/block": BLOCK}
    (tmp_path / "digested").mkdir()
    for name, text in (texts | {"digested_helper": "scale = abs", "digested/unused": ""}).items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("digested.block")
    yield tmp_path
    del MODELS.module_dict["DigestedBlock"]
    for name in MODULES:
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    "config",
    [
        {"model": {"plugins": [{"type": "DigestedBlock"}]}},
        {"type": "mmyolo.DigestedBlock"},
        {"custom_imports": {"imports": ["digested.block", "mao_yolo.register"]}},
    ],
)
def test_a_part_brings_the_users_modules_that_it_imports(files, config):
    assert list(custom_sources(config)) == MODULES
    assert set(MODULES) <= set(custom_sources())
    before = source_digest(custom_sources(config))
    (files / "digested/unused.py").write_text("edited = True")
    assert source_digest(custom_sources(config)) == before
    (files / "digested_helper.py").write_text("scale = float")
    assert source_digest(custom_sources(config)) != before


def test_a_config_without_custom_parts_has_none(files):
    assert custom_sources({"model": {"type": "CanvasDetector"}, "ann_file": "json.json"}) == {}
    assert "models/detector.py" in package_sources("models")
