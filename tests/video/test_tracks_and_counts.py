import csv
import gc
import json
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from core.clips import write_clip
from mao_yolo import Detector, LineCounter, Tracker, api
from mao_yolo.cli import main
from mao_yolo.core.errors import UserError
from mao_yolo.core.video.reading import VideoReader
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.tracking import counting
from mao_yolo.runtime.tracking.overlay import Overlay
from video.traffic import Squares, road, write_road

LINE = "128,128,128,0"
COUNTS = [{"line": [128, 128, 128, 0], "forward": {"car": 1}, "backward": {"=person": 1}}]


def table(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_video_to_every_file(clip, cli):
    save = "drawn", "json", "jsonl", "csv", "mot"
    printed = cli(
        "predict", "m", clip, "--line", LINE, "--line", "0,60,256,60", "--out", "out", "--save", *save
    )
    results, stored = printed["results"], json.loads(Path("out/results.json").read_text())
    assert (
        printed["counts"]
        == stored["counts"]
        == [*COUNTS, {"line": [0, 60, 256, 60], "forward": {}, "backward": {}}]
    )
    assert [(each["frame"], each["time"]) for each in results] == [(n, n / 10) for n in range(40)]
    identities = {pair for each in results for pair in zip(each["track_ids"], each["labels"], strict=True)}
    assert (printed["tracks"], len(identities), results[0]["boxes"]) == (2, 2, [])
    lines = [json.loads(line) for line in Path("out/results.jsonl").read_text().splitlines()]
    assert lines == [{"version": 1, **each} for each in results]
    crossed = [
        (each["frame"], crossing["direction"]) for each in lines for crossing in each.get("crossings", ())
    ]
    assert crossed == [(16, "forward"), (27, "backward")]  # a third of each box beyond the line

    (car,) = (track_id for track_id, label in identities if label == "car")
    mot = np.loadtxt("out/mot/road.txt", delimiter=",")
    assert mot.shape == (2 * 39, 10)
    np.testing.assert_allclose(mot[mot[:, 1] == car][0, :6], [2, car, 64 + 1, 16 + 1, 24, 24], atol=1)
    rows = table("out/results.csv")
    assert [(float(row["time"]), int(row["track_id"])) for row in rows] == [
        ((f - 1) / 10, i) for f, i in mot[:, :2]
    ]

    counts = table("out/counts.csv")
    assert len(counts) == 4 * 2 * 2 * 2
    assert [list(row.values())[1:] for row in counts if row["count"] != "0"] == [
        ["1", "2", "1", "forward", "car", "1"],
        ["2", "3", "1", "backward", "'=person", "1"],
    ]
    assert cv2.imread("out/counts.png").std() > 10
    with VideoReader("out/road.mp4") as video:
        *_, last = (frame.bgr() for frame in video.frames())
    blue, green, red = last[120, 128]
    assert blue < 80 < 180 < min(green, red)  # the line
    assert last[28, 200].max() > 100 > last[44, 200].max()  # the car's trail


def test_the_summary_does_not_pass_boxes_off_as_objects(clip, capsys):
    assert main(["predict", "m", str(clip), "--line", LINE]) == 0
    printed = capsys.readouterr().out
    assert "Boxes, summed over the frames: 39" in printed and "Tracks: 2." in printed
    assert f"Line 1 ({LINE}): forward 1 car; backward 1 =person." in printed


def test_a_stride_takes_every_nth_frame_and_counts_the_same(clip, cli):
    printed = cli("predict", "m", clip, "--line", LINE, "--stride", 3)
    assert [(each["frame"], each["time"]) for each in printed["results"]] == [
        (n, n / 10) for n in range(0, 40, 3)
    ]
    assert printed["counts"] == COUNTS


def test_each_video_has_its_own_tracks_and_the_counts_add_up(clip):
    other = shutil.copy(clip, "other.mp4")
    prediction = api.predict("m", [clip, other], line=(128, 128, 128, 0), save="mot", out="out", interval=10)
    assert (prediction.tracks, prediction.counts[0].forward) == (4, {"car": 2})
    first, second = (file.read_text() for file in Path("out/mot").rglob("*.txt"))
    assert first == second
    assert [row["source"] for row in table("out/counts.csv") if row["count"] == "1"] == [str(clip)] * 2 + [
        other
    ] * 2


def test_a_large_video_is_converted_at_the_canvass_size_and_drawn_at_its_own(monkeypatch):
    sizes, detect_all = set(), Detector.detect_all

    def noting(detector, frames, *given):
        return detect_all(detector, (sizes.add(frame.pixels.shape) or frame for frame in frames), *given)

    monkeypatch.setattr(Detector, "detect_all", noting)
    write_road(Path("large.mp4"), (1024, 512), times=[0, 0.1])
    found = api.predict("m", "large.mp4", out="out.mp4", classes="car").results[0].found
    np.testing.assert_allclose(found.boxes, [[240, 64, 336, 160]], atol=4)
    with VideoReader("out.mp4") as video:
        assert (sizes, next(video.frames()).size_wh) == ({(128, 256, 3)}, (1024, 512))


def test_from_python(clip):
    counter = LineCounter([(128, 128), (128, 0)])
    for frame, found in Detector(Squares()).stream(clip, stride=2, track=True):
        counter.update(frame, found)
    assert [count.to_json() for count in counter.counts] == COUNTS
    assert (frame.number, frame.time, frame.pixels.shape) == (38, pytest.approx(3.8), (128, 256, 3))
    assert found.to_supervision().tracker_id.tolist() == found[:2].track_ids.tolist()
    with pytest.raises(UserError, match="needs tracks"):
        counter.update(frame, Detector(Squares())(frame))
    with pytest.raises(UserError, match=r"use mao_yolo\.Tracker"):
        next(Detector(Squares()).stream([road(0)], track=True))


def test_the_tracker_gets_boxes_below_the_score():
    def fading(number, size_wh):
        return road(number) if number < 5 else road(number) // 3

    write_clip(path := Path("a.mp4"), np.arange(10) / 10, size_wh=(256, 128), draw=fading)
    detector = Detector(Squares(), score=0.6, classes="car")
    assert [len(found) for _, found in detector.stream(path)] == [1] * 5 + [0] * 5
    assert [len(found) for _, found in detector.stream(path, track=True)] == [0] + [1] * 9
    assert "lower --score" in api.predict("m", path, track=True, score=0.99).notes[0]


def test_classes_are_kept_renamed_and_merged_before_the_cap():
    pixels = road(0)
    pixels[16:40, 60:84, 0] = 200  # the car is a truck too
    pixels[84:108, 172:184, 1] = 255
    assert Detector(Squares())(pixels).labels == ["=person", "car", "truck"]
    assert Detector(Squares(), classes=["truck", "Car"], max_boxes=1)(pixels).labels == ["Car"]
    merged = Detector(Squares(), classes="Vehicle=car,truck")(pixels)
    assert (merged.classes, merged.class_ids.tolist()) == (("Vehicle",), [0])


def test_a_box_whose_best_class_is_not_chosen_is_left_out(clip, cli, monkeypatch):
    boxes = np.array([[0, 0, 9, 9], [20, 20, 29, 29], [40, 40, 49, 49]], np.float32)
    monkeypatch.setattr(Squares, "run", lambda *_: (boxes, np.array([[9, 0, 6], [3, 0, 5], [0, 4, 0]]) / 10))
    flags = "--frames 1 --classes car --classes =person"
    (found,) = cli("predict", "m", clip, *flags.split())["results"]
    assert (found["labels"], found["scores"]) == (["car", "=person"], [0.5, 0.4])


@pytest.mark.parametrize(
    ("region", "labels"),
    [
        ((0, 0, 256, 64), ["car"]),
        ((999, 999, 100, -5), ["=person"]),
        ([(0, 0), (256, 0), (0, 128)], ["car"]),
        ([(0, 40), (256, 0), (256, 128), (0, 128)], ["=person"]),  # the car is in the rectangle around it
    ],
)
def test_a_region_keeps_the_boxes_whose_centres_it_holds(region, labels):
    detector = Detector(Squares(), region=region)
    assert detector(road(0)).labels == next(detector.stream([road(0)]))[1].labels == labels


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--classes cart", "Did you mean car"),
        ("--region 1,2,3", "X1,Y1,X2,Y2"),
        ("--region 0.1,0.1,0.9,0.9", "in pixels"),
        ("--region 0,0,5,5,9,9", "some area"),
        ("--region 300,0,400,50", "outside the frame of 256x128"),
        ("--line 300,0,300,100", "does not cross the frame of 256x128"),
        ("--line 0.5,0,0.5,1", "does not cross the frame"),
        ("--line 1,2,3,4,5,6", "two different points"),
        ("--interval 5", "Add --line"),
        (f"--line {LINE} --interval 0", "at least 0.1"),
        ("--save counts", "needs a line"),
        ("a.png --track", "a.png is a picture"),
    ],
)
def test_mistakes(flags, message, clip, cli_error):
    cv2.imwrite("a.png", road(0))
    assert message in cli_error("predict", "m", clip, *flags.split(), "--out", "out")
    assert not Path("out").exists()


def test_overwrite_never_replaces_a_persons_tracks(clip, cli, cli_error):
    cli("predict", "m", clip, "--save", "mot", "--out", "out")
    cli("predict", "m", clip, "--save", "mot", "--out", "out", "--overwrite")
    Path("out/mot/.predicted").unlink()
    assert "holds more than" in cli_error(
        "predict", "m", clip, "--save", "mot", "--out", "out", "--overwrite"
    )


def test_without_the_tracker_the_error_says_what_to_install(clip, cli, cli_error, monkeypatch):
    monkeypatch.setitem(sys.modules, "trackers", None)
    assert "pip install --no-deps trackers" in cli_error("predict", "m", clip, "--track")
    assert len(cli("predict", "m", clip)["results"]) == 40


def objects_held_by(*roots):
    seen, waiting = set(), list(roots)
    while waiting:
        if id(each := waiting.pop()) not in seen and not callable(each):
            seen.add(id(each))
            waiting += gc.get_referents(each)
    return len(seen)


def test_ended_tracks_are_forgotten(monkeypatch):
    monkeypatch.setattr(counting, "_FORGET_UPDATES", 40)
    detector, tracker, counter = Detector(Squares()), Tracker(10), LineCounter((128, 128, 128, 0), 3600)
    overlay, held = Overlay(None, counter), []
    detections = [detector(road(number)) for number in range(40)]
    for number in range(800):
        frame = Frame(pixels := road(0), (256, 128), 0, number, number / 10)
        counter.update(frame, found := tracker.update(detections[number % 40], frame.time))
        overlay.draw(pixels, frame, found)
        if number in (199, 799):
            held.append(objects_held_by(tracker, counter, overlay))
    assert counter.counts[0].forward == {"car": 20}
    assert held[1] <= held[0] + 10


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_is_flat_over_100_000_tracked_frames():
    """An MP4's index takes about 100 bytes a frame until the file is finished. Nothing else may grow."""

    def measure(result):
        if (result.number + 1) % 10_000 == 0:
            megabytes.append(int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6)

    megabytes, path = [], write_road(Path("long.h264"))
    path.write_bytes(2500 * path.read_bytes())
    save = "drawn", "json", "jsonl", "csv", "mot"
    prediction = api.predict(
        "m", path, line=(128, 128, 128, 0), out="out", save=save, keep_results=False, on_result=measure
    )
    print("Resident megabytes after each 10,000 frames:", np.round(megabytes, 1))
    assert (prediction.frames, prediction.counts[0].forward) == (100_000, {"car": 2500})
    assert megabytes[-1] - megabytes[0] < 12
