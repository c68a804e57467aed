"""Runs the Python and config examples of the given pages, each page in a copy of the current folder.

They run as written, but that training is cut to one epoch from random weights, to be quick and offline,
that a run gets its report only on a page that reads one, and that timing is brief.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from mao_yolo import api
from mao_yolo.engine.config import build_model, is_stock, load_config
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.samples import training_samples
from mao_yolo.studies.table import load_study
from shortcuts import shorten_training

SHORT = dict(epochs=1, pretrained="none", size=(128, 64))


def check_config(path):
    """Its model must build, and its pipeline must give a sample."""
    cfg = resolve(path, {"data.root": "my_folder", "pretrained": "none"}).cfg
    build_model(cfg)
    assert len(training_samples(cfg, 1, 0)) == 1
    assert is_stock(cfg) == ("mmyolo::" in path.read_text()) == is_stock(load_config(path))


def run_page(page):
    variables = {"__name__": "example"}
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.S | re.M)):
        named = re.match(r"# (\w+\.py)\n", code)
        if not (named or re.match("_base_|title", code)):
            exec(compile(code, f"{page}, example {number + 1}", "exec"), variables)
            continue
        (path := Path(named[1] if named else f"example_{number}.py")).write_text(code)
        if "_base_" in code:
            check_config(path)
        elif code.startswith("title"):
            assert len(load_study(str(path)).rows) > 1


if __name__ == "__main__":
    shorten_training(pytest.MonkeyPatch())
    train, study, benchmark, start = api.train, api.study, api.benchmark, Path.cwd()
    api.train = lambda config, **options: train(config, **options | SHORT | dict(report="run.report" in text))
    api.study = lambda names, **options: study(names, **options | SHORT | dict(seeds=1))
    api.benchmark = lambda models, **options: benchmark(models, **options | dict(seconds=0))
    for page in map(Path, sys.argv[1:]):
        text = page.read_text()
        print(f"== {page}", flush=True)
        os.chdir(shutil.copytree(start, start.with_name(page.stem)))
        run_page(page)
