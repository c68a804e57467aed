import csv
import json
import os
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from labelling.shapes import scene, street, write_video
from mao_yolo import api
from mao_yolo.core.annotations import IGNORE_REGION
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import write_image
from mao_yolo.data import open_dataset
from mao_yolo.labelling.folder import LabelledFolder
from mao_yolo.labelling.manifest import Manifest

CLASSES = ["Car=car,truck", "person"]


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("[!.]*.*")}


def test_a_video_becomes_a_data_set(video, cli):
    result = cli("label", video, "--classes", *CLASSES, "--frames", 20, "--out", "set")
    assert (result["source_frames"], result["frames"]) == (30, 20)
    assert (result["boxes"], result["doubtful"]) == ({"Car": 40, "person": 20}, {"Car": 20})
    dataset = open_dataset("set")
    train, val = dataset.split("train").annotations, dataset.split("val").annotations
    assert (len(train), len(val)) == (18, 2) and max(a.id for a in train) < min(a.id for a in val)
    assert [problem.kind for problem in dataset.problems] == ["model-labelled"]
    for record in train + val:
        drawn = [box for _, box in street(int(record.id.removeprefix("street_")))]
        by_place = np.lexsort((record.boxes[:, 0], record.boxes[:, 1] > 40))
        np.testing.assert_allclose(record.boxes[by_place], drawn, atol=2)
        assert record.ignore_regions[by_place].tolist() == [False, False, False, True]


def test_the_frames_to_check_come_first_in_the_list_and_in_label_studio():
    Path("photos").mkdir()
    faint = [("faint car", (left, 60, left + 24, 80)) for left in (10, 60)]
    for name, count in (("a", 0), ("=b", 2), ("c", 1)):
        cv2.imwrite(f"photos/{name}.png", scene([("car", (16, 12, 48, 36)), *faint[:count]]))
    api.label("photos", classes="Car=car", out="photos/set")
    rows = list(csv.reader(Path("photos/set/check_first.csv").read_text().splitlines()))
    assert rows[1:] == [["'=b.jpg", "1.33", "1", "2"], ["c.jpg", "0.67", "1", "1"]]

    tasks = json.loads(Path("photos/set/label_studio/tasks.json").read_text())
    Path("accepted.json").write_text(json.dumps([{"annotations": t["predictions"], **t} for t in tasks]))
    accepted = open_dataset("accepted.json", images="photos/set/JPEGImages")
    first, *_ = accepted.read(accepted.source.samples).records.values()
    assert first.names == ("Car", IGNORE_REGION, IGNORE_REGION)
    np.testing.assert_allclose(first.boxes[0], [16, 12, 48, 36], atol=1.5)
    assert len(api.label("photos", classes="Car=car", out="photos/set").records) == 3  # not its own copies


def test_it_goes_on_after_a_kill(video, monkeypatch):
    api.label(video, classes=CLASSES, out="whole")
    add = LabelledFolder.add

    def add_or_die(self, name, *frame):
        add(self, name, *frame)
        if name.endswith("11"):
            self.labels(name).unlink()
            os.truncate(self.path / ".journal", (self.path / ".journal").stat().st_size - 9)
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(LabelledFolder, "add", add_or_die)
        api.label(video, classes=CLASSES, out="cut")
    result = api.label(video, classes=CLASSES, out="cut")
    assert result.notes == ["Going on after 11 of 30 frames."] and contents("cut") == contents("whole")


def test_what_a_person_corrected_or_deleted_stays(video):
    api.label(video, classes=CLASSES, out="set")
    corrected = Path("set/Annotations/street_000003.xml")
    corrected.write_text(text := corrected.read_text().replace("person", "child"))
    for file in Path("set").rglob("street_000004.*"):
        file.unlink()
    result = api.label(video, classes=CLASSES, out="set")
    assert (corrected.read_text(), result.corrected, result.boxes["child"]) == (text, 1, 1)
    assert len(open_dataset("set").split("train")) == 26
    assert "street_000003" not in Path("set/check_first.csv").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"classes": "Car=car"}, "differ in their classes"),
        ({"frames": 9, "teacher": "yolov5_s_coco"}, "teacher and number of frames"),
        ({"tile": True}, "differ in their tiles"),
        ({"out": "."}, "did not make it"),
        ({"out": "street.mp4"}, "did not make it"),
        ({"frames": 0}, "above 0"),
        ({"classes": "persn"}, "Did you mean person"),
        ({"sources": 0}, "Record it first"),
    ],
)
def test_what_is_refused_changes_nothing(video, change, message):
    api.label(**(settings := {"sources": video, "classes": CLASSES, "frames": 4, "out": "set"}))
    before = contents(".")
    with pytest.raises(UserError, match=message):
        api.label(**settings | change)
    assert contents(".") == before


def test_damaged_sources_are_named_and_the_rest_go_on(video):
    Path("cut.jpg").write_bytes(b"no picture")
    Path("cut.mp4").write_bytes(b"no video")
    result = api.label(["cut.jpg", "cut.mp4", video], classes=["car", "giraffe"], frames=3)
    assert [Path(problem.partition(":")[0]).name for problem in result.problems] == ["cut.jpg", "cut.mp4"]
    assert (result.path, len(result.records)) == (Path("work_dirs/labels"), 3)
    assert "sure of no giraffe" in result.notes[-1]
    with pytest.raises(UserError, match=r"cut\.mp4: gave no frames"):
        api.label("cut.mp4", out="nothing")
    assert not Path("nothing").exists()


def test_a_frame_that_could_not_be_read_is_tried_again_in_the_same_default_folder(monkeypatch):
    for number in range(4):
        write_image(Path(f"{number}.png"), scene(street(5 * number)))
    content, save = Path("1.png").read_bytes(), Manifest.save
    with monkeypatch.context() as patch:
        patch.setattr(Manifest, "save", lambda *given: (save(*given), Path("1.png").write_bytes(b"")))
        first = api.label(".", classes="car")
    assert len(first.records) == 3 and "1.png" in first.problems[0]
    Path("1.png").write_bytes(content)
    second = api.label(".", classes="car")
    assert (second.path, second.problems, len(open_dataset(first.path).split("train"))) == (first.path, [], 3)
    assert api.label(".", classes="person").path == Path("work_dirs/labels-2")
    api.convert(first.path, to="coco", out="converted")
    assert "model-labelled" in [problem.kind for problem in open_dataset("converted").problems]


def test_a_video_without_objects():
    result = api.label(write_video(Path("empty.mp4"), 5, lambda number: []), classes="car")
    assert (len(result.records), result.boxes) == (1, {})


def test_a_stored_manifest_opens():
    shutil.copy(Path(__file__).parents[1] / "stored/version1/model_labelled.json", path := Path("m.json"))
    manifest = Manifest.load(path)
    assert manifest.classes == {"Car": ("car", "truck")}
    assert manifest.frames["drive_000007"] == (Path("/footage/drive.mp4"), 7)
    for old, new, message in (('"version": 1', '"version": 9', "Upgrade"), ('"frames"', '"x"', "damaged")):
        Path("other.json").write_text(path.read_text().replace(old, new))
        with pytest.raises(UserError, match=message):
            Manifest.load(Path("other.json"))
