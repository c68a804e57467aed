"""The manual's examples work as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import cv2
import pytest

from mao_yolo import api
from mao_yolo.cli import build_parser
from mao_yolo.data.synthetic import write_scenes
from processes import python

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_python_and_config_example_runs(tmp_path, monkeypatch):
    (start := tmp_path / "start").mkdir()
    monkeypatch.chdir(start)
    write_scenes(Path("my_folder"), {"train": 12, "val": 5}, (192, 96))
    images = sorted(Path("my_folder").rglob("*train*.jpg"))
    shutil.copy(images[0], "street.jpg")
    video = cv2.VideoWriter("drive.mp4", cv2.VideoWriter_fourcc(*"mp4v"), 10, (192, 96))
    for image in images[:4]:
        video.write(cv2.imread(str(image)))
    video.release()
    options = {"model.widen_factor": 0.125, "train_cfg.val_interval": 99}
    settings = dict(epochs=12, batch_size=3, size=(128, 64), work_dir="work_dirs/mine", report=False)
    run = api.train("xcl_yolo_n_demo", data="my_folder", cfg_options=options, **settings)
    api.export(run.checkpoint, format="openvino", out="detector")
    python(Path(__file__).with_name("run_examples.py"), *PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_commands_parse_and_its_links_lead_somewhere(page):
    text = page.read_text()
    for block in re.findall(r"^```bash\n(.*?)^```", text, re.S | re.M):
        for line in re.findall(r"^mao-yolo (.*)", block.replace("\\\n", " "), re.M):
            for command in re.sub(r"\$[A-Z]+", "", line).split("&& mao-yolo"):  # less the shell's variables
                build_parser().parse_args(shlex.split(command, comments=True))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_command_is_a_function_of_the_same_name():
    (commands,) = (action.choices for action in build_parser()._actions if isinstance(action.choices, dict))
    assert sorted(commands) == sorted(getattr(api, name).__name__ for name in api.__all__)
