import csv
import json
import os
import shutil
import weakref
from pathlib import Path

import cv2
import numpy as np
import pytest
from pycocotools.coco import COCO

from mao_yolo import Detector
from mao_yolo.cli import main
from mao_yolo.core.images import read_image


def frames_of(path):
    capture, frames = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG), []
    while (frame := capture.read()[1]) is not None:
        frames.append(frame)
    return capture.get(cv2.CAP_PROP_FPS), frames


@pytest.fixture
def folder(images, tmp_path):
    root = tmp_path / "照片 [1]"
    (root / "day 2").mkdir(parents=True)
    shutil.copy(images[0], root / "a.JPG")
    cv2.imwrite(str(root / "day 2/a.png"), cv2.imread(str(images[1])))
    (root / "._a.JPG").write_text("what macOS leaves behind")
    (root / "notes.txt").write_text("no image")
    return root


def test_one_image_writes_nothing_and_gives_the_detectors_boxes(model, reference, images, cli):
    (result,) = cli("predict", model, images[0])["results"]
    expected = reference(images[0])
    assert (result["image"], result["labels"]) == (str(images[0]), expected.labels)
    np.testing.assert_allclose(result["boxes"], expected.boxes, atol=0.02)
    least = float(expected.scores[:2].mean())
    assert len(cli("predict", model, images[0], "--score", least)["results"][0]["scores"]) == 1
    assert list(Path().iterdir()) == []


def test_every_form_holds_the_same_objects(renamed, folder, cli):
    forms = ("drawn", "json", "csv", "coco", "yolo")
    results = cli("predict", renamed, folder, "--out", "out", "--save", *forms)["results"]
    assert [result["image"] for result in results] == [str(folder / "a.JPG"), str(folder / "day 2/a.png")]
    boxes, labels = ([each for result in results for each in result[key]] for key in ("boxes", "labels"))
    assert set(labels) == {"行人", '=[red]"car",'}
    assert json.loads(Path("out/results.json").read_text())["results"] == results

    with Path("out/results.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["label"] for row in rows] == [label.replace("=", "'=") for label in labels]
    assert [[float(row[key]) for key in ("x1", "y1", "x2", "y2")] for row in rows] == boxes

    coco = COCO("out/coco.json")
    assert [image["file_name"] for image in coco.imgs.values()] == ["a.JPG", "day 2/a.png"]
    assert [coco.cats[each["category_id"]]["name"] for each in coco.anns.values()] == labels
    xywh = np.array([each["bbox"] for each in coco.anns.values()])
    np.testing.assert_allclose(np.hstack([xywh[:, :2], xywh[:, :2] + xywh[:, 2:]]), boxes, atol=0.02)

    yolo = np.vstack([np.loadtxt(f"out/labels/{name}.txt") for name in ("a", "day 2/a")])
    names = Path("out/labels/classes.txt").read_text("utf-8").splitlines()
    assert [names[int(number)] for number in yolo[:, 0]] == labels
    centres, halves = yolo[:, 1:3] * (192, 96), yolo[:, 3:] * (96, 48)
    np.testing.assert_allclose(np.hstack([centres - halves, centres + halves]), boxes, atol=0.02)


def test_the_drawn_copy_shows_the_detections(checkpoint, reference, images, cli):
    cli("predict", checkpoint, images[0], "--backend", "torch", "--device", "cpu", "--out", "drawn.png")
    expected = reference(images[0]).draw(read_image(images[0]))
    assert np.array_equal(cv2.imread("drawn.png"), expected)


def test_a_pattern_and_a_file_named_twice(model, images, cli):
    results = cli("predict", model, images[0].parent / "*_001?.jpg", images[10])["results"]
    assert [result["image"] for result in results] == [str(images[10]), str(images[11])]


def test_unreadable_files_are_reported_and_the_rest_go_on(model, folder, video, capsys, cli_error):
    (folder / "0.jpg").write_bytes((folder / "a.JPG").read_bytes()[:100])
    (folder / "b.mp4").write_text("no video")
    os.truncate(shutil.copy(video, folder / "c.avi"), video.stat().st_size // 2)
    capsys.readouterr()
    assert main(["predict", str(model), str(folder), "--out", "out", "--json"]) == 1
    result, stored = json.loads(capsys.readouterr().out), json.loads(Path("out/results.json").read_text())
    assert (stored["complete"], stored["problems"]) == (False, result["problems"])
    assert (result["complete"], result["ignored"]) == (False, 2)
    problems = {Path(each["file"]).name: each["message"] for each in result["problems"]}
    assert list(problems) == ["0.jpg", "b.mp4", "c.avi"]
    assert "of the 12 frames" in problems["c.avi"]
    assert {Path(each["image"]).name for each in result["results"]} == {"a.JPG", "c.avi", "a.png"}
    assert "0.jpg: not a readable image" in cli_error("predict", model, folder / "0.jpg")


def test_a_video_keeps_its_order_length_and_rate(model, video, images, cli):
    results = cli("predict", model, video, "--out", "out")["results"]
    stills = cli("predict", model, images[0].parent)["results"]
    assert [(each["frame"], each["boxes"]) for each in results] == [
        (i, s["boxes"]) for i, s in enumerate(stills)
    ]
    rate, drawn = frames_of(f"out/{video.name}.mp4")
    originals = [cv2.imread(str(image)) for image in images]
    assert rate == 12
    assert [np.argmin([cv2.absdiff(frame, o).mean() for o in originals]) for frame in drawn] == list(
        range(12)
    )
    assert len(cli("predict", model, video, "--frames", 3)["results"]) == 3


def test_a_long_video_takes_no_more_memory(model, monkeypatch):
    """It counts the frames and results that are alive, since bytes depend on how the threads interleave."""
    writer = cv2.VideoWriter("long.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 30, (64, 32))
    for _ in range(80):
        writer.write(np.zeros((32, 64, 3), np.uint8))
    writer.release()
    made, alive, prepare, detect = [], [], Detector.preprocess, Detector.postprocess

    def postprocess(*given):
        made.append(weakref.ref((found := detect(*given)).scores))
        return found

    def preprocess(detector, frame, placement):
        made.append(weakref.ref(frame.pixels))
        alive.append(sum(each() is not None for each in made))
        return prepare(detector, frame, placement)

    monkeypatch.setattr(Detector, "postprocess", postprocess)
    monkeypatch.setattr(Detector, "preprocess", preprocess)
    flags = "--score 0.002 --threads 1 --save drawn json coco csv"
    assert main(["predict", str(model), "long.mp4", *flags.split()]) == 0
    assert len(made) == 160 and max(alive) <= 24


def test_nothing_is_overwritten_unasked_and_sources_never(model, folder, cli, cli_error):
    cli("predict", model, folder, "--out", "out")
    assert "results.json exists" in cli_error("predict", model, folder, "--out", "out")
    cli("predict", model, folder, "--out", "out", "--overwrite")
    assert "one of the sources" in cli_error("predict", model, folder, "--out", folder, "--overwrite")
    assert "one source" in cli_error("predict", model, folder, "--out", "both.jpg")
    shutil.copy(folder / "day 2/a.png", folder)
    assert "Two sources" in cli_error("predict", model, folder, "--save", "yolo")


def test_mistaken_arguments(model, checkpoint, images, cli_error):
    Path("empty").mkdir()
    assert "There is no absent.jpg" in cli_error("predict", model, "absent.jpg")
    assert "no images or videos" in cli_error("predict", model, "empty")
    assert "There is no model" in cli_error("predict", "absent.onnx", images[0])
    assert "last.pth" in cli_error("predict", checkpoint.parent, images[0])
    assert "not a checkpoint" in cli_error("predict", images[0], images[0])
