import csv
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from mao_yolo import api
from mao_yolo.cli import main
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image, write_image
from mao_yolo.data import open_dataset
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.config import build_model, find_config
from mao_yolo.models.cost import measure
from mao_yolo.studies import code
from mao_yolo.studies.curves import levelling
from mao_yolo.studies.notes import study_notes
from mao_yolo.studies.plan import Planner
from mao_yolo.studies.runner import jobs_left, slurm_parameters
from mao_yolo.studies.settings import compare_rows
from mao_yolo.studies.table import Row, Series, Study, load_study, shipped_studies, study_of
from mao_yolo.studies.tables import backend_labels, conclusions, tables
from processes import python

TINY = "--size 128x64 --epochs 1 --batch-size 4 --pretrained none --cfg-options model.widen_factor=0.0625"
LEAK = "also in"
TRAINED = Path(__file__).parents[1] / "stored/version1/best.pth"
"""A start from which one epoch gives scores well above zero."""
LOSS = "model.bbox_head.loss_bbox.iou_mode"


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    root = tmp_path_factory.mktemp("scenes")
    write_scenes(root, {"train": 8, "val": 6}, (192, 96))
    return root


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_links(monkeypatch):
    """As on Windows without developer mode."""

    def refuse(*_, **__):
        raise OSError("A required privilege is not held by the client")

    monkeypatch.setattr(os, "symlink", refuse)


def planned(study, data, seeds=1, **overrides):
    overrides = {"data.root": str(data), "pretrained": "none", "model.widen_factor": 0.0625, **overrides}
    return Planner(overrides, seeds, Path("runs"), None, find_config)(study)


@pytest.mark.parametrize("name", [x for x in shipped_studies() if isinstance(load_study(x), Study)])
def test_every_shipped_study_passes_a_dry_run(name, scenes, cli, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("A dry run downloads nothing."))
    monkeypatch.setattr("mao_yolo.studies.estimate._MOST_CPU_PIXELS", 0)  # times two images, as at full size
    flags = ["--size", "128x96", "--scale", "n", "--seeds", "2", "--dry-run"]
    result = cli("study", name, "--data", scenes, *flags)
    assert len(result["runs"]) == 2 * len(load_study(name).rows)
    assert (
        result["seconds"] == pytest.approx(sum(run["seconds"] for run in result["runs"]))
        and result["seconds"] > 0
    )
    assert cli("study", name, *flags)["seconds"] is None
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("name", "runs"), [("xcl_paper", 81), ("mao_paper", 30), ("nano_voc", 8)])
def test_a_series_lists_the_runs_of_all_its_studies(name, runs):
    estimate = api.study(name, dry_run=True)
    assert len(estimate.runs) == runs and estimate.notes == [
        "The data is not there, so nothing is timed. Add --data DIR."
    ]


@pytest.mark.parametrize("paper", ["xcl", "mao"])
def test_a_papers_series_has_all_its_studies(paper):
    series, own = load_study(f"{paper}_paper"), {x for x in shipped_studies() if x.startswith(paper)}
    assert isinstance(series, Series) and {series.name, *(each.name for each in series.studies)} == own


def test_the_nano_studies_on_kitti_share_their_baseline_and_match_xcls_cost(scenes):
    whole, alone = (
        Planner(study.cfg_options | {"data.root": str(scenes)}, 1, Path("runs"), None, find_config)(study)
        for study in map(load_study, ("nano_kitti", "nano_kitti_changes"))
    )
    assert whole["YOLOv5"].runs[0].folder == alone["YOLOv5"].runs[0].folder
    assert {row.cfg.model.widen_factor for row in alone.values()} == {0.25}
    xcl, larger = (
        measure(build_model(row.cfg), row.cfg.size) for row in (whole["XCL-YOLO"], alone["YOLOv5 at 832x256"])
    )
    assert larger.gflops == pytest.approx(xcl.gflops, rel=0.05)


def test_flags_win_over_a_study_files_settings_and_shared_runs_count_once(scenes):
    for name in "ab":
        Path(f"{name}.py").write_text(
            "seeds = 2\nrows = dict(row=dict(config='yolov5_n'))\n"
            "cfg_options = {'size': (64, 64), 'randomness.seed': 7, 'model.widen_factor': 0.0625}"
        )
    Path("both.py").write_text("studies = ['a.py', 'b.py']")
    estimate = api.study("both.py", data=scenes, dry_run=True)
    assert [(run.row, run.seed, run.shared) for run in estimate.runs] == [
        *(("a: row", 7, False), ("a: row", 8, False)),
        *(("b: row", 7, True), ("b: row", 8, True)),
    ]
    assert estimate.seconds == 2 * estimate.runs[0].seconds > 0
    assert [run.seed for run in api.study("both.py", seed=1, seeds=1, dry_run=True).runs] == [1, 1]
    with pytest.raises(UserError, match="no object that mAP_large would count"):
        api.study("a.py", data=scenes, measure="mAP_large")


@pytest.mark.parametrize(
    ("last", "state", "change"),
    [
        ([0.600, 0.603, 0.604], "levelled off", 0.006),
        ([0.600, 0.603, 0.608], "rising", 0.012),
        ([0.600, 0.590, 0.590], "falling", -0.015),
        ([0.010, 0.011, 0.012], "rising", 0.003),
        ([0, 0, 0], "at zero", 0),
        ([0.600, None, 0.600], "too short", None),
    ],
)
def test_a_curve_is_judged_by_its_last_quarter(last, state, change):
    scores = [*np.linspace(0, 0.5, 9), *last]
    history = [{"epoch": i} | ({} if x is None else {"mAP": x, "mAP50": 1}) for i, x in enumerate(scores, 1)]
    assert levelling(history, "mAP_small") == {
        "measure": "mAP",
        "state": state,
        "change": pytest.approx(change),
    }


def test_main_effects_of_a_factorial_table():
    effects = load_study("xcl_ablation").main_effects()
    printed = {name: row.paper["mAP50"] for name, row in load_study("xcl_ablation").rows.items()}
    by_hand = (88.3 + 89.6 + 90.0 + 90.9 - 86.9 - 88.5 - 89.0 - 90.1) / 4
    assert sum(weight * printed[row] for row, weight in effects["X"].items()) == pytest.approx(by_hand)
    assert list(study_of(["a"], {"p": [0, 1], "q": [2, 3]}).main_effects()) == ["q=3", "p=1"]
    assert study_of(["a"], {"p": [0, 1, 2], "q": [2, 3]}).main_effects() == {}


def test_a_run_is_shared_only_if_config_data_and_seed_are_the_same(scenes, tmp_path):
    def folder(config="xcl_ablation_c_kitti", data=scenes, **overrides):
        return planned(Study("s", "s", {"row": Row(config)}), data, **overrides)["row"].runs[0].folder

    moved = shutil.copytree(scenes, tmp_path / "moved")
    first = folder()
    assert first == folder("xcl_attention_cbam_kitti") == folder(data=moved)
    image, other = sorted(moved.rglob("*.jpg"))[:2]
    image.write_bytes(other.read_bytes())
    (weights := tmp_path / "start.pth").write_bytes(b"1")
    different = [first, folder(data=moved), folder(**{"randomness.seed": 1}), folder(**{LOSS: "iou"})]
    different.append(folder(pretrained=str(weights)))
    weights.write_bytes(b"2")
    assert len({*different, folder(pretrained=str(weights))}) == 6


def test_rows_that_are_alike_train_once(scenes):
    rows = {"a": Row("xcl_ablation_base_kitti"), "b": Row("yolov5_s_kitti")}
    assert [job.title for job in jobs_left(planned(Study("s", "s", rows), scenes, 2))] == [
        "a, seed 0",
        "a, seed 1",
    ]


def test_a_random_split_has_the_same_sizes_and_other_images(scenes, no_links):
    kept, shuffled = planned(load_study("kitti_leak"), scenes).values()
    ids = [
        [{each.id for each in split.annotations} for split in (row.data.train, row.reported)]
        for row in (kept, shuffled)
    ]
    assert [list(map(len, each)) for each in ids] == [[8, 6], [8, 6]]
    assert ids[0] != ids[1] and set.union(*ids[0]) == set.union(*ids[1])


def test_a_killed_study_goes_on_and_reports(scenes, cli):
    words = [
        "study",
        "yolov5_n",
        "--vary",
        f"{LOSS}=giou,ciou",
        "--data",
        scenes,
        "--seeds",
        "2",
        *TINY.split(),
    ]
    words += ["--class-map", "Car=<b>x</b>", "Pedestrian=Person", "--work-dir", "out"]
    words += ["--pretrained", TRAINED, "--size", "192x96"]
    with subprocess.Popen([sys.executable, "-m", "mao_yolo", *map(str, words)]) as study:
        while len(list(Path().glob("work_dirs/runs/*/last.pth"))) < 2:
            assert study.poll() is None
            time.sleep(0.02)
        study.kill()
    (done,) = Path().glob("work_dirs/runs/*/detections-*.npz")
    before = {file: file.stat().st_mtime_ns for file in done.parent.iterdir()}

    result = cli(*words, "--device", "cpu", "cpu")
    assert {file: file.stat().st_mtime_ns for file in done.parent.iterdir()} == before
    base, other = result["rows"]
    own = json.loads(next(Path("out/runs").glob("2-*seed1")).joinpath("result.json").read_text())
    assert other["seeds"]["1"] == own["mAP50"] > 0.05
    assert other["seeds_mAP"]["1"] == own["mAP"] > 0 and other["seeds"]["0"] != other["seeds"]["1"]
    assert (base["differs_in"], other["differs_in"]) == ({}, {LOSS: ["giou", "ciou"]})
    assert other["difference"]["value"] == pytest.approx(other["mAP50"] - base["mAP50"])
    assert other["difference"]["verdict"] == "within noise"
    html = Path("out/report.html").read_text()
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "<b>" not in html and str(scenes) not in html
    assert "<b>x</b>" in next(csv.reader(Path("out/classes.csv").read_text().splitlines()))
    assert "<b>" not in Path("out/report.tex").read_text()
    assert all(run["finished"] for run in cli(*words, "--dry-run")["runs"])
    (noise,) = csv.DictReader(Path("out/noise.csv").read_text().splitlines())
    assert float(noise["Unpaired"]) == pytest.approx(
        100 * other["difference"]["detectable_unpaired"], abs=0.06
    )
    assert "too short" in Path("out/convergence.csv").read_text() and "Not shown to have levelled off" in html

    # The same runs as a series' study, by another measure.
    rows = {mode: dict(config="yolov5_n", options={LOSS: mode}) for mode in ("giou", "ciou")}
    Path("small.py").write_text(f"measure = 'mAP_small'\nrows = {rows}")
    Path("series.py").write_text("studies = ['small.py']")
    base, other = cli("study", "series.py", *words[4:], "--work-dir", "all")["studies"]["small"]["rows"]
    assert len(list(Path().glob("work_dirs/runs/*/last.pth"))) == 4
    assert other["difference"]["value"] == pytest.approx(
        other["per_size"]["small"] - base["per_size"]["small"]
    )
    assert 0 < other["per_size"]["small"] != other["mAP"]
    assert "Difference in mAP_small" in Path("all/small/scores.csv").read_text()


def test_on_slurm_it_goes_past_a_failed_run_and_reports_it(scenes, tmp_path, monkeypatch):
    """A stand-in for sbatch starts both tasks of the array on this machine."""
    (folder := tmp_path / "bin").mkdir()
    for name, script in {
        "sbatch": 'cp "$1" submitted.sh; for i in 0 1; do SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$i '
        "SLURM_JOB_ID=7$i bash submitted.sh >slurm.log 2>&1 & done; echo Submitted batch job 7",
        "srun": 'while [ "${1#--}" != "$1" ]; do [ "$1" = --unbuffered ] || shift; shift; done; exec "$@"',
        "sacct": "",
    }.items():
        (folder / name).write_text(f"#!/bin/bash\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    Path("mine.py").write_text(
        "rows = dict(bad=dict(config='yolov5_n', options={'optim_wrapper.optimizer.type': 'Nope'}),"
        "good=dict(config='yolov5_n'))"
    )
    flags = ["--data", scenes, "--seeds", "1", *TINY.split(), "--slurm", "partition=short", "time=24:00:00"]
    # In a process of its own, because importing submitit closes every logging handler, pytest's too.
    done = python("-m", "mao_yolo", "study", "mine.py", *flags, check=False)
    assert done.returncode == 1 and "error: Runs that failed: 1" in done.stderr
    assert {"--partition=short", "--time=1440"} <= {*Path("submitted.sh").read_text().split()}
    results = json.loads(Path("work_dirs/study_mine/results.json").read_text())
    assert "optim_wrapper" in results["failed"]["bad, seed 0"]
    assert ["mAP50" in row for row in results["rows"]] == [False, True]


def test_a_script_runs_a_study_and_hears_of_a_leak_once(scenes, tmp_path, capsys):
    leaky = shutil.copytree(scenes, tmp_path / "leaky")
    with (leaky / "ImageSets/val.txt").open("a") as listed:
        listed.write(f"\n{(leaky / 'ImageSets/train.txt').read_text().split()[0]}\n")
    # It has no `if __name__ == "__main__"`, and its two rows are alike, so they share one run.
    Path("script.py").write_text(
        "from mao_yolo import api\n"
        "result = api.study(['yolov5_s_kitti', 'xcl_ablation_base_kitti'], data='leaky', seeds=1, epochs=1,"
        " size=(128, 64), batch_size=4, pretrained='none', cfg_options={'model.widen_factor': 0.0625},"
        " work_dir='out', device='cpu')\n"
        "print([list(result.map50), result.differences['xcl_ablation_base_kitti'].value, result.failed])"
    )
    printed = python("script.py").stdout
    assert printed == "[['yolov5_s_kitti', 'xcl_ablation_base_kitti'], 0.0, {}]\n"
    (leak,) = [note for note in json.loads(Path("out/results.json").read_text())["notes"] if LEAK in note]
    assert leak.startswith("leaky: ")
    rows = json.loads(Path("out/results.json").read_text())["rows"]
    assert [(row["images"], row["trained_images_left_out"]) for row in rows] == [(6, 1), (6, 1)]
    for report in (Path("out/report.html").read_text(), Path("out/report.md").read_text()):
        assert report.count(LEAK) == 1 and str(tmp_path) not in report

    words = "study yolov5_s_kitti xcl_ablation_base_kitti --data leaky --seeds 1 --work-dir out"
    assert main([*words.split(), *TINY.split()]) == 0
    terminal = "".join(capsys.readouterr())
    assert terminal.count(LEAK) == 1 and "Runs to do: 0 of 2" in terminal


def test_a_third_split_is_reported_by_cocos_map_without_links(tmp_path, no_links, cli):
    write_scenes(Path("three"), {"train": 8, "val": 3, "test": 7}, (192, 96), seed=1)
    flags = ["--data", "three", "--seeds", "1", *TINY.split(), "--pretrained", TRAINED, "--size", "192x96"]
    vary = ["--vary", "optim_wrapper.optimizer.lr=0.00001,0.003", "--class-map", "Person=行人"]
    result = cli("study", "yolov5_n_kitti", *vary, *flags, "--measure", "mAP", "--work-dir", "out")
    folders = [line.split("\t")[1] for line in Path("out/runs.txt").read_text("utf-8").splitlines()]
    for row, folder in zip(result["rows"], folders, strict=True):
        tested = api.test(Path(folder, "last.pth"), backend="torch")
        assert (row["split"], row["images"]) == ("test", 7)
        assert (row["mAP50"], row["mAP"]) == pytest.approx((tested.map50, tested.map)) and row["mAP"] > 0.02
        assert row["mAP50"] != json.loads(Path(folder, "result.json").read_text())["mAP50"]
        assert "行人" in Path(folder).with_suffix(".log").read_text("utf-8")
    base, other = result["rows"]
    assert result["measure"] == "mAP" and other["difference"]["value"] == pytest.approx(
        other["mAP"] - base["mAP"]
    )
    assert other["mAP"] - base["mAP"] not in (0, other["mAP50"] - base["mAP50"])
    assert "optim_wrapper.optimizer.lr,0.003,1e-05" in Path("out/settings.csv").read_text()


BLOCK = """
from mmyolo.registry import MODELS
from torch import nn
from gains import GAIN

@MODELS.register_module(force=True)
class Gain(nn.Module):
    def __init__(self, in_channels):
        super().__init__()

    def forward(self, x):
        return x * GAIN
"""


def test_an_edit_trains_only_the_rows_that_use_the_code(scenes, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    for name, text in {"gain_block": BLOCK, "gains": "GAIN = 1", "unrelated": ""}.items():
        Path(f"{name}.py").write_text(text)
    Path("mine.py").write_text(
        f"_base_ = {str(find_config('yolov5_s_kitti'))!r}\ncustom_imports = dict(imports=['gain_block'])\n"
        "model = dict(backbone=dict(attention=dict(type='Gain')))"
    )
    rows = {"base": Row("yolov5_s_kitti"), "cbam": Row("xcl_attention_cbam_kitti"), "mine": Row("mine.py")}
    copies = shutil.copytree(
        Path(code.__file__).parents[1], "package", ignore=shutil.ignore_patterns("configs")
    )
    monkeypatch.setattr("mao_yolo.core.source_digest._PACKAGE", Path(copies).absolute())

    def trained_again(file):
        before = planned(Study("s", "s", rows), scenes)
        with Path(file).open("a") as source:
            source.write("\nEDITED = True\n")
        after = planned(Study("s", "s", rows), scenes)
        stale = [name for name in rows if before[name].runs[0].folder != after[name].runs[0].folder]
        assert stale == [name for name in rows if before[name].runs[0].code.edited]
        return stale

    assert trained_again("gain_block.py") == trained_again("gains.py") == ["mine"]
    assert trained_again("package/models/attention/cbam.py") == ["cbam"]
    assert trained_again("package/data/transforms/augment.py") == list(rows)
    assert trained_again("unrelated.py") == trained_again("package/reports/plots.py") == []

    job = jobs_left(planned(Study("s", "s", {"mine": rows["mine"]}), scenes))[0]
    Path("gains.py").write_text("GAIN = 2")
    with pytest.raises(UserError, match="edited since the study started"):
        job("cpu")


def test_a_difference_in_recipe_is_listed_and_not_credited_to_the_network(scenes):
    rate = "optim_wrapper.optimizer.lr"
    rows = {
        "base": Row("yolov5_n_kitti"),
        "network": Row("xcl_yolo_n_kitti"),
        "varied": Row("xcl_yolo_n_kitti", {rate: 0.5}),
        "mixed": Row("yolov5_n_voc", {LOSS: "iou"}),
    }
    study = Study("s", "s", rows)
    _, network, varied, mixed = compare_rows(study, planned(study, scenes))
    assert network["differs_in"] and network["other_recipe"] == varied["other_recipe"] == []
    assert varied["differs_in"][rate] == [0.01, 0.5]
    assert mixed["differs_in"]["default_hooks.param_scheduler.decay"] == ["linear", "cosine"]
    assert "default_hooks.freeze.type" in mixed["other_recipe"]

    results = json.loads(TRAINED.with_name("results.json").read_text())
    results["rows"][1] |= {key: mixed[key] for key in ("differs_in", "other_recipe")}
    assert "within noise, with another recipe" in tables(results)["scores"].rows[1]
    assert "cannot be credited to its network" in conclusions(results)[-1]


def test_names_without_a_data_set_share_a_recipe_whatever_the_folder_is_called(scenes):
    voc = shutil.copytree(scenes, "VOCdevkit")
    assert (
        api.study(["yolov5_n", "xcl_yolo_n"], data=voc, pretrained="none", size=64, dry_run=True).notes == []
    )
    mixed = api.study(
        ["yolov5_n_voc", "xcl_yolo_n_kitti"], data=voc, pretrained="none", size=64, dry_run=True
    )
    assert "in its recipe too" in mixed.notes[-1]


def test_speeds_from_different_backends_are_marked():
    results = json.loads(TRAINED.with_name("results.json").read_text())
    assert "different backends" not in tables(results)["cost"].note
    results["rows"][1]["speed"]["backend"] = "torch"
    cost = tables(results)["cost"]
    assert "different backends" in cost.note and "torch" in cost.rows[1]
    assert backend_labels(results["rows"])["X"] == "X (in torch)"


def test_a_row_that_gets_no_focus_says_so():
    write_scenes(Path("mixed"), {"train": 6, "val": 3}, (192, 96))
    for image in sorted(Path("mixed").rglob("*_train_*.jpg"))[:3]:
        write_image(image, np.tile(read_image(image), (3, 1, 1)))
    notes = study_notes(planned(study_of(["yolov5_n_kitti", "focus_n_kitti"], {}), "mixed"))
    assert [note for note in notes if note.startswith('Row "focus_n_kitti": No focus')] != []


@pytest.mark.parametrize(
    ("time", "minutes"),
    [(600, 600), ("24:00:00", 1440), ("90:30", 91), ("2-00:00:00", 2880), ("1-12", 2160), ("1-0:30", 1470)],
)
def test_slurm_takes_a_time_in_each_of_sbatchs_forms(time, minutes):
    assert slurm_parameters({"time": time})["time"] == minutes


@pytest.mark.parametrize("machine", ["x86_64", "AMD64", "aarch64", "arm64"])
def test_each_machine_gets_one_torch(machine):
    lines = (Path(__file__).parents[2] / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line.startswith("torch")]
    chosen = [pin for pin in pins if pin.marker.evaluate({"platform_machine": machine})]
    assert chosen == (pins[:2] if machine in ("x86_64", "AMD64") else pins[2:])


def test_a_note_names_its_rows_unless_it_concerns_all(scenes):
    row = planned(Study("s", "s", {"a": Row("yolov5_s_kitti")}), scenes)["a"]
    notes = {"a": ["All.", "One."], "b": ["All.", "Two.", "Two."], "c": ["Two.", "All."]}
    assert study_notes({name: replace(row, notes=own) for name, own in notes.items()}) == [
        "All.",
        'Row "a": One.',
        'Rows "b", "c": Two.',
    ]


def test_a_dry_run_prints_nothing(scenes, capfd):
    settings = {"size": 64, "scale": "n", "seed": 5, "seeds": 2, "rows": "XC", "dry_run": True}
    for data in (scenes, None):
        estimate = api.study("xcl_ablation", data=data, **settings)
        assert [(run.row, run.seed) for run in estimate.runs] == [("XC", 5), ("XC", 6)]
    assert estimate.seconds is None and "not there" in estimate.notes[0]
    assert capfd.readouterr() == ("", "")
    with pytest.raises(UserError, match="Choose from: n, s"):
        api.study("xcl_ablation", scale="m")


def test_mistakes(cli_error):
    assert "Did you mean xcl_ablation" in cli_error("study", "xcl_ablaton")
    assert "two values" in cli_error("study", "yolov5_n_kitti", "--vary", "a=1")
    assert "no time limit" in cli_error("study", "xcl_ablation", "--slurm", "time=soon")
    assert "no row" in cli_error("study", "xcl_ablation", "--rows", "Q")
    assert "Did you mean mAP_small" in cli_error("study", "xcl_ablation", "--measure", "mAP_smal")
    assert "to one of them" in cli_error("study", "xcl_paper", "--rows", "X")
    for studies, message in (
        ("['xcl_paper']", "neither"),
        ("['mao_ablation'] * 2", "two"),
        ("'a'", "a list"),
    ):
        Path("series.py").write_text(f"studies = {studies}")
        assert message in cli_error("study", "series.py")
    assert 'Row "base"' in cli_error("study", "xcl_ablation", "--data", "missing")
    Path("results.json").write_text("someone else's")
    assert "holds other results" in cli_error("study", "xcl_ablation", "--work-dir", ".")


def test_train_ends_with_a_page(scenes, cli):
    result = cli("train", "yolov5_n", "--data", scenes, *TINY.split())
    html = Path(result["work_dir"], "report.html").read_text()
    headings = re.findall("<h2>(.*?)</h2>", html)
    assert headings[:2] == ["Detections", "The images with the most mistakes"]
    assert headings[3] == "Protocol voc12, split val, 6 images"
    assert headings[-3:] == ["Training", "Cost", "How it was measured"]
    objects = sum(each.wanted.sum() for each in open_dataset(scenes).split("val").annotations)
    assert f" of {objects} objects" in html and f"mAP50 is {result['mAP50']:.3f}" in html
    assert html.count('src="data:image/') == 4 + 3 + 2
    text = re.sub('src=".*?"', "", html)
    assert not re.search(r"\bRow\b|[Ss]eeds", text) and str(scenes) not in text
