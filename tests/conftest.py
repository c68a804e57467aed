import gc
import json
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from mao_yolo.cli import main
from shortcuts import shorten_training

os.environ["NO_ALBUMENTATIONS_UPDATE"] = "1"  # for the tests that import mmdet before `mao_yolo.compat`
os.environ["MAO_YOLO_HALF"] = "0"  # so that OpenVINO agrees with torch on a CPU with bfloat16 too

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


LONGEST_FIRST = (
    *("runtime", "engine/test_train.py", "studies/test_study.py", "docs/test_docs.py"),
    *("engine/test_stock_configs.py", "engine/test_native.py", "engine/test_stock_parts.py", "engine", "api"),
    *("baselines", "video", "export", "models"),
)
"""Parallel processes take the tests in this order, so that they end together on short ones."""


def pytest_sessionstart():
    gc.disable()  # collecting imports torch and OpenMMLab, whose million objects are no garbage


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all of a file's tests, and all those that share a trained model."""
    ranks = {}
    for item in items:
        group = item.path.relative_to(ROOT / "tests").as_posix()
        if group.startswith("runtime/"):
            group = "runtime"
        elif group.startswith("engine/") and "learnt_run" in item.fixturenames:
            group = "engine/test_train.py"
        item.add_marker(pytest.mark.xdist_group(group))
        ranks[item] = [not group.startswith(each) for each in LONGEST_FIRST]
    items.sort(key=ranks.get)


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("needs a GPU")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAO_YOLO_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def short_training():
    with pytest.MonkeyPatch.context() as patch:
        if "mao_yolo.engine" in sys.modules:  # tests without torch need not import it
            shorten_training(patch)
        yield


@pytest.fixture(scope="session")
def real_data():
    """The folder of real images, labels and reference results, which is not part of the repository."""
    folder = Path(os.environ.get("MAO_YOLO_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs real data: set MAO_YOLO_TEST_DATA")
    return folder.resolve()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process and returns its JSON."""

    def run(*words):
        capsys.readouterr()
        status = main([*map(str, words), "--json", "--debug"])
        assert status == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def cli_error(capsys):
    """Runs a command that must fail, and returns its one message."""

    def run(*words):
        capsys.readouterr()
        assert main(list(map(str, words))) == 1
        printed = capsys.readouterr().err
        assert "Traceback" not in printed
        assert printed.count("error: ") == 1
        return printed.partition("error: ")[2]

    return run
