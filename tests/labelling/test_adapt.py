import shutil
from pathlib import Path

import numpy as np
import pytest

from core.clips import write_clip
from labelling.shapes import SIZE, open_model, scene, street
from mao_yolo import api
from mao_yolo.api import adaptation
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset
from mao_yolo.data.discovery import MODEL_LABELLED
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.runtime import speed

TINY = {"pretrained": "none", "epochs": 1, "size": (64, 64), "cfg_options": {"model.widen_factor": 0.125}}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(adaptation, "Detector", open_model)
    monkeypatch.setattr(adaptation, "time_detectors", lambda *given, seconds: speed.time_detectors(*given, 0))


def test_without_true_labels_it_reports_agreement(video, cli):
    flags = "--pretrained", "none", "--epochs", 1, "--size", 64, "--cfg-options", "model.widen_factor=0.125"
    result = cli("adapt", video, "--classes", "<b>Car=car,truck", "--work-dir", "run", *flags)
    assert result["agreement_with_teacher"]["images"] == 3 and "mAP50" not in result
    assert open_model("run/last.pth").card.classes == ("<b>Car",)
    page = Path(result["report"]).read_text()
    assert "Agreement is not accuracy" in page and "<b>" not in page
    assert any("not accuracy" in note for note in api.test("run/last.pth", backend="torch").notes)
    with pytest.raises(UserError, match="already holds a run"):
        api.adapt(video, work_dir="run", **TINY)
    again = api.adapt(video, classes="<b>Car=car,truck", work_dir="run", resume=True, report=False, **TINY)
    assert again.agreement == result["agreement_with_teacher"]["mAP50"] and again.map50 is None


def test_true_labels_are_trained_on_and_alone_are_scored(video):
    """The teacher's own labels of ten frames stand in for a person's."""
    api.label(video, classes=["car", "person"], frames=10, out="true")
    with pytest.raises(UserError, match="--data is for true labels"):
        api.adapt(video, data="true", work_dir="run", **TINY)
    Path("true", MODEL_LABELLED).unlink()
    true = open_dataset("true")
    result = api.adapt(video, data="true", work_dir="run", **TINY)
    mixed, (held,) = open_dataset("run/.mixed"), true.split("val").annotations
    trained = [each.id[:13] for each in mixed.split("train").annotations]
    assert (len(trained), len(set(trained))) == (2 * 9 + 20, 29) and held.id not in trained
    assert [each.id for each in result.scored.split.annotations] == [held.id]
    assert result.agreement is None and result.to_json()["teacher"]["mAP50"] == 1
    assert "not accuracy" not in result.report.read_text()


class Trained(Exception):
    """Ends `adapt` where it would train."""


@pytest.fixture
def settings(monkeypatch):
    """What `adapt` hands to `train`."""

    def train(config, **given):
        seen.update(given)
        raise Trained

    seen = {}
    monkeypatch.setattr(adaptation, "train", train)
    return seen


def test_a_class_that_was_never_shown_is_refused_and_the_labels_are_kept(video, settings):
    with pytest.raises(UserError, match='0 boxes of "giraffe"'):
        api.adapt(video, classes=["car", "giraffe"], **TINY)
    folder = RunFolder(Path("work_dirs/adapt"))
    written = (file := folder.path / "labels/Annotations/street_000000.xml").stat().st_mtime_ns
    folder.config.write_text("# as a training leaves it during its first epoch")
    with folder.locked(), pytest.raises(UserError, match="Another process"):
        api.adapt(video, classes="car", resume=True, **TINY)
    assert folder.config.exists()
    with pytest.raises(Trained):
        api.adapt(video, classes="car", resume=True, **TINY)
    assert (file.stat().st_mtime_ns, settings["work_dir"], settings["resume"]) == (
        written,
        folder.path,
        False,
    )


@pytest.mark.parametrize("is_fixed", [True, False])
def test_a_fixed_camera_gets_a_shorter_training(settings, is_fixed):
    def draw(number, size_wh):
        image = scene(street(number))
        image[36:46], image[90:] = 0, 255
        return image if is_fixed else np.roll(image, 3 * number, 0)

    video = write_clip(Path("view.mp4"), np.arange(30) / 10, size_wh=SIZE, draw=draw)
    with pytest.raises(Trained):
        api.adapt(video, classes="car", pretrained="none", batch_size=1)
    assert settings["epochs"] == (34 if is_fixed else None)  # 900 steps of 27 frames


def test_by_default_rare_classes_become_ignore_regions(video, settings):
    api.label(video, out="run/labels")
    for file in sorted(Path("run/labels/Annotations").iterdir())[2:]:
        file.write_text(file.read_text().replace("truck", "car"))
    with pytest.raises(Trained):
        api.adapt(video, work_dir="run", notify=(notes := []).append, **TINY)
    assert settings["class_map"] == {"truck": "__ignore__"} and any("truck (2)" in note for note in notes)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"config": "focus_nn"}, "no config"),
        ({"pretrained": "none.pt"}, "no weights file"),
        ({"data": "nowhere"}, "no such folder"),
        ({"images": "."}, "Add --data"),
        ({"classes": "cat"}, "Did you mean car"),
        ({"epochs": 0}, "above 0"),
        ({"sources": "none.mp4"}, "There is no none.mp4"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(video, change, message):
    with pytest.raises(UserError, match=message):
        api.adapt(**{"sources": video, **TINY, **change})
    assert not Path("work_dirs").exists()


def test_the_teachers_file_is_the_start_too(video, settings, real_data, monkeypatch):
    weights = shutil.copy(real_data / "weights/yolov5n.pt", "teacher.pt")
    teacher = open_model("shapes")
    object.__setattr__(teacher.card, "name", "yolov5_n_coco")
    monkeypatch.setattr(adaptation, "Detector", lambda *given, **others: teacher)
    with pytest.raises(Trained):
        api.adapt(video, teacher=weights, classes="car")
    assert settings["pretrained"] == weights


def test_enough_true_labels_have_the_last_training_to_themselves(video, monkeypatch):
    monkeypatch.setattr(f"{api.adapt.__module__}._FEW_BOXES", 1)
    api.label(video, classes=["car", "person"], frames=10, out="true")
    Path("true", MODEL_LABELLED).unlink()
    result = api.adapt(video, data="true", work_dir="run", **TINY)
    last, first = (open_dataset(f"run/{name}").split("train") for name in (".true", ".mixed"))
    assert len(last) == len(open_dataset("true").split("train")) < len(first)
    assert any(note.startswith("Loaded from") and "first" in note for note in result.notes)
