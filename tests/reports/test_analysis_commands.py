import json
import re
import runpy
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from mao_yolo import api
from mao_yolo.cli import main
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image, write_image

TOOLS = Path(__file__).parents[2] / "tools" / "analysis_tools"
LABELS = {
    "000000": [("Van", 10, 10, 60, 60), ("Cyclist", 100, 10, 130, 70)],
    "000001": [("Car", 10, 10, 60, 60), ("DontCare", 100, 10, 130, 70)],
}
GOOD = {
    "000000": [("Truck", 10, 10, 60, 60), ("Pedestrian", 100, 10, 130, 70)],
    "000001": [("Car", 10, 10, 60, 60)],
}
POOR = {"000000": GOOD["000000"], "000001": [("Pedestrian", 10, 10, 60, 60)]}
DATA = ("--data", "data", "--split", "val")


def write_kitti(folder, frames, score=""):
    folder.mkdir(parents=True)
    for frame, rows in frames.items():
        lines = [f"{name} 0 0 0 {' '.join(map(str, box))} 1 1 1 1 1 1 0{score}\n" for name, *box in rows]
        (folder / f"{frame}.txt").write_text("".join(lines))


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_kitti(Path("data/training/label_2"), LABELS)
    for frame in LABELS:
        write_image(Path(f"data/training/image_2/{frame}.png"), np.full((100, 400, 3), 90, np.uint8))
    Path("data/ImageSets").mkdir()
    Path("data/ImageSets/val.txt").write_text("\n".join(LABELS))
    write_kitti(Path("good/results"), GOOD, " 0.9")
    write_kitti(Path("poor/results"), POOR, " 0.9")
    for name, scores in {"good": [0.5, 0.7, 0.6], "poor": [None]}.items():
        epochs = [
            {"epoch": n, "seconds": 2.0, "loss": 1 / n}
            | ({"mAP50": score, "protocol": "voc12"} if score else {})
            for n, score in enumerate(scores, 1)
        ]
        Path(name, "history.json").write_text(json.dumps({"version": 1, "epochs": epochs}))


def test_score_merges_kitti_types_and_needs_no_images(cli):
    shutil.rmtree("data/training/image_2")
    result = cli("score", *DATA, "--detections", "good/results")
    assert (result["protocol"], result["per_class"]) == ("voc12", {"Person": 1, "Car": 1})
    result = cli("score", *DATA, "--detections", "good/results", "--protocol", "kitti")
    assert list(result["per_class"]) == ["Car", "Pedestrian", "Cyclist"]
    assert any("1 Truck" in note for note in result["notes"])


def test_score_follows_a_class_map_for_coco_ids(cli):
    shutil.rmtree("data")
    box = {"image_id": 5, "bbox": [0, 0, 9, 9]}
    labels = {
        "images": [{"id": 5, "file_name": "a.jpg", "width": 20, "height": 20}],
        "categories": [{"id": 3, "name": "car"}, {"id": 8, "name": "van"}],
        "annotations": [box | {"id": 1, "category_id": 3}],
    }
    Path("labels.json").write_text(json.dumps(labels))
    Path("found.json").write_text(json.dumps([box | {"category_id": 8, "score": 0.9}]))
    words = ("score", "--data", "labels.json", "--detections", "found.json")
    assert cli(*words)["mAP50"] == 0
    assert cli(*words, "--class-map", "van=car")["per_class"] == {"car": 1}


def test_analyze(cli, cli_error):
    result = cli("analyze", "poor/results", *DATA, "--out", "out")
    assert result["errors"]["by_kind"] == dict(correct=2, location=0, duplicate=0, background=0, missed=1) | {
        "class": 1
    }
    assert result["errors"]["confusion"] == [[1, 0, 0], [1, 1, 0], [0, 0, 0]]
    assert result["worst"] == [{"image": "000001", "mistakes": 2}]
    names = ["pr_curves.png", "confusion_matrix.png", "errors.png", "worst/01_000001.jpg"]
    assert result["files"] == [str(Path("out", name)) for name in names]
    assert all(read_image(Path(file)).std() > 10 for file in result["files"])

    again = ("analyze", "poor/results", *DATA, "--out", "out", "--only", "worst", "--score", "0.95")
    assert "--overwrite" in cli_error(*again)
    assert cli(*again, "--overwrite")["errors"]["by_kind"]["missed"] == 3


def test_compare_draws_where_the_detectors_differ(cli):
    result = cli("compare", "good/results", "poor/results", *DATA, "--count", "1")
    assert [(row["name"], row["mAP50"]) for row in result["results"]] == [("good", 1), ("poor", 0.5)]
    assert [row["mAP"] for row in result["results"]] == [1, pytest.approx((1 + 51 / 101) / 2)]
    assert result["files"] == [str(Path("work_dirs/comparison/side_by_side/01_000001.jpg"))]
    assert read_image(Path(result["files"][0])).shape[0] // 100 == 3  # the labels, and each detector

    result = cli("compare", "good/results", "poor/results", *DATA, "--ids", "000000")
    assert [row["mAP50"] for row in result["results"]] == [1, 1]
    assert result["files"] == [str(Path("work_dirs/comparison-2/side_by_side/01_000000.jpg"))]


def test_curves(cli):
    result = cli("curves", "good", "poor/history.json", "--keys", "loss", "mAP50")
    keys = ("name", "epochs", "seconds", "last_mAP50", "best_mAP50", "best_epoch")
    rows = [[run[key] for key in keys] for run in result["runs"]]
    assert rows == [["good", 3, 6, 0.6, 0.7, 2], ["poor", 1, 2, None, None, None]]
    assert read_image(Path("work_dirs/curves.png")).std() > 10


def test_the_functions_return_results_and_print_nothing(capfd):
    labels = {"data": "data", "split": "val"}
    Path("poor/results/000009.txt").touch()
    scored = api.score("poor/results", **labels)
    # The person ties with a false one, which COCO's rule ranks after it. One car of two is found, which
    # reaches 51 of 101 recalls.
    assert (scored.map50, scored.map) == (0.5, pytest.approx((1 + 51 / 101) / 2))
    assert [note for note in scored.notes if "1 image, such as 000009" in note] != []
    analysed = api.analyze("poor/results", **labels, only=[])
    assert (analysed.worst, analysed.files, analysed.notes) == ({"000001": 2}, [], scored.notes)
    assert not Path("work_dirs").exists()

    compared = api.compare(["good/results", "poor/results", "poor/results"], **labels, names=["a", "b", "c"])
    assert [scores.map50 for scores in compared.scores.values()] == [1, 0.5, 0.5]
    assert sorted(compared.notes) == sorted(scored.notes)
    (run,) = api.curves("good", keys="loss").runs
    assert (run.last_map50, run.best_map50, run.best_epoch) == (0.6, 0.7, 2)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("workflow", "first", "arguments", "message"),
    [
        ("analyze", "good/results", {"only": "confusoin"}, "Did you mean confusion"),
        ("analyze", "good/results", {"worst": 0}, "worst must be a whole number above 0, not 0"),
        ("compare", [], {}, "nothing to compare"),
        ("compare", ["good/results"], {"score": "0.5"}, "from 0 to 1, not '0.5'"),
        ("compare", ["good/results"], {"config": ["a.py", "b.py"]}, "Give one config"),
        ("curves", [], {}, "nothing to plot"),
    ],
)
def test_wrong_arguments(workflow, first, arguments, message):
    with pytest.raises(UserError, match=message):
        getattr(api, workflow)(first, **arguments)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("score", *DATA, "--detections", "absent"), "absent: no such"),
        (("score", *DATA, "--detections", "good/results", "--protocol", "voc7"), "Did you mean voc07"),
        (("analyze", "good/results"), "Add --data"),
        (("analyze", "absent.pth"), "no such model or result files"),
        (("compare", "good/results", *DATA, "--ids", "9"), 'no image "9"'),
        (("compare", "good/results", "good/results", *DATA), "--names"),
        (("curves", "data"), "history.json does not exist"),
        (("curves", "data/ImageSets/val.txt"), "not a training run's history.json"),
        (("curves", "good", "--keys", "los"), "Did you mean loss"),
        (("curves", "good", "--out", "good/history.json"), "exists"),
    ],
)
def test_mistakes_get_one_message(cli_error, words, message):
    assert message in cli_error(*words)


@pytest.mark.parametrize(
    ("script", "words", "text"),
    [
        ("eval_metric", (*DATA, "--detections", "good/results"), '"mAP50": 1.0'),
        ("analyze_logs", ("good", "--keys", "loss"), 'curves.png"]'),
        ("analyze_results", ("poor/results", *DATA, "--only", "worst"), '01_000001.jpg"]'),
        ("confusion_matrix", ("poor/results", *DATA), 'confusion_matrix.png"]'),
        ("pr_curves", ("poor/results", *DATA), 'pr_curves.png"]'),
        ("compare_models", ("good/results", "poor/results", *DATA), '02_000000.jpg"]'),
    ],
)
def test_scripts(monkeypatch, capsys, script, words, text):
    monkeypatch.setattr(sys, "argv", [script, *words, "--json"])
    with pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_path(str(TOOLS / f"{script}.py"), run_name="__main__")
    assert text in capsys.readouterr().out


def test_curves_give_the_epoch_that_best_pth_has(cli):
    scores = [(0.9, 0.4), (0.8, 0.6), (0.7, 0.6), (0.6, 0.5)]
    epochs = [{"epoch": n, "mAP50": at50, "mAP": over} for n, (at50, over) in enumerate(scores, 1)]
    Path("poor/history.json").write_text(json.dumps({"version": 1, "epochs": epochs}))
    keys = ("best_epoch", "best_mAP50", "best_mAP", "last_mAP")
    runs = cli("curves", "good", "poor")["runs"]
    assert [[run[key] for key in keys] for run in runs] == [[2, 0.7, None, None], [3, 0.7, 0.6, 0.5]]


def test_loose_boxes_show_in_the_map_beside_map50(cli, capsys):
    loose = {
        frame: [(name, x, y, right, y + 0.72 * (low - y)) for name, x, y, right, low in rows]
        for frame, rows in GOOD.items()
    }
    write_kitti(Path("loose"), loose, " 0.9")
    result = cli("score", *DATA, "--detections", "loose")
    assert (result["protocol"], result["mAP50"], result["mAP"]) == ("voc12", 1, 0.5)  # IoU 0.72: 5 of 10
    assert main(["score", *DATA, "--detections", "loose"]) == 0
    assert re.search(r"AP50 +AP50:95.*all +3 +1.0000 +0.5000", capsys.readouterr().out, re.DOTALL)
