"""Both kinds of install, each in a new environment. They download several GB."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mao_yolo.data.synthetic import write_scenes

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_install_trains_tests_and_benchmarks_outside_the_checkout(kind, tmp_path, request):
    def run(program, *words):
        return subprocess.check_output([tmp_path / "env/bin" / program, *map(str, words)], cwd=tmp_path)

    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    request.addfinalizer(lambda: shutil.rmtree(tmp_path / "env"))
    if kind == "wheel":
        run("pip", "wheel", "--no-deps", ROOT)
    run("pip", "install", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    assert (
        str(tmp_path) in run("python", "-c", "import mao_yolo.engine.config as c; print(c.CONFIGS)").decode()
    )

    write_scenes(tmp_path / "scenes", {"train": 8, "val": 4}, (192, 96))
    flags = "--data=scenes", "--pretrained=none", "--epochs=1", "--size=128x64", "--work-dir=run", "--json"
    trained = json.loads(run("mao-yolo", "train", "xcl_yolo_n", *flags))
    tested = json.loads(run("mao-yolo", "test", "xcl_yolo_n_kitti", "run/last.pth", "--json"))
    timed = json.loads(run("mao-yolo", "benchmark", "xcl_yolo_n_kitti", "run/last.pth", "--json"))
    assert tested["per_class"] == pytest.approx(trained["per_class"], abs=0.01)
    assert timed["results"][0]["fps"] > 0
