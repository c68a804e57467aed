"""The labels of a video, from MOT and from CVAT, beside its frames or beside the video itself."""

import json

import pytest

from core.clips import number_in, write_clip
from data.folders import BOX, SIZE, box, cvat, ids, image, make, read_all, task, track
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.data import open_dataset


def mot(*frames, end="1,1,1"):
    return "".join(f"{frame},1,11,9,20,16,{end}\n" for frame in frames)


def frames(pattern, numbers):
    return {pattern.format(number): SIZE for number in numbers}


def counts(root, **options):
    return {record.id: len(record.boxes) for record in read_all(root, **options)[1]}


def test_the_benchmarks_rows_ask_for_pedestrians_alone(tmp_path):
    rows = "".join(mot(1, end=end) for end in ("1,1,0.5", "0,1,1", "0,7,1", "0,13,1", "0,3,1", "0,9,1"))
    dataset, (record,) = read_all(
        make(tmp_path, {"gt/gt.txt": rows, "det/det.txt": rows, "img1/000001.jpg": SIZE})
    )
    assert (dataset.classes, record.boxes.tolist()) == (("person",), [list(BOX)] * 4)
    assert (record.difficult.tolist(), record.crowd.tolist()) == ([0, 1, 1, 0], [0, 0, 0, 1])
    assert "left out 2 boxes of vehicles" in dataset.problems[0].message


@pytest.mark.parametrize(
    ("files", "names", "left"),
    [
        ({"gt/gt.txt": mot(1, end="1,2,1"), "gt/labels.txt": "cat\ndog\n"}, ("dog",), 11),
        ({"gt/gt.txt": mot(1, end="1,3,1")}, ("3",), 10),
        ({"gt/gt.txt": mot(1, end="1,4.5,-3.2,0")}, ("person",), 10),
        ({"gt/gt.txt": "1 1 11 9 20 16\n"}, ("person",), 10),
    ],
    ids=["cvat", "own numbers", "mot15", "bare"],
)
def test_the_class_column(tmp_path, files, names, left):
    (record,) = read_all(make(tmp_path, files | {"img1/frame_000000.png": SIZE}))[1]
    assert (record.names, record.boxes[0, 0]) == (names, left)


def test_frames_between_rows_are_empty_and_those_beyond_are_not_labelled(tmp_path):
    root = make(tmp_path, {"gt.txt": mot(5, 2, 3)} | frames("img1/{}.jpg", range(1, 7)))
    assert counts(root) == {"2": 1, "3": 1, "4": 0, "5": 1}
    assert len(counts(root, unlabelled="background")) == 6
    assert counts(make(root, {"gt.txt": mot(1, 3, 5)})) == {"1": 1, "3": 1, "5": 1}


def test_images_that_are_not_named_for_frames_count_in_order(tmp_path):
    root = make(tmp_path, {"gt.txt": mot(2)} | frames("img1/DSC{}.jpg", (51, 57, 60)))
    assert counts(root) == {"DSC57": 1}
    with pytest.raises(UserError, match="Pad their numbers"):
        counts(make(root, {"img1/DSC100.jpg": SIZE}))


def test_each_sequence_stays_on_one_side_with_its_copies(tmp_path):
    sequences = [f"MOT17-{number:02}-{detector}" for number in range(6) for detector in ("DPM", "SDP")]
    for name in sequences:
        make(
            tmp_path / "train",
            {f"{name}/gt/gt.txt": mot(1, 2, 3)} | frames(name + "/img1/{:06}.png", (1, 2, 3)),
        )
    dataset = open_dataset(tmp_path)
    parts = [dataset.split(name).annotations for name in ("train", "val", "test")]
    assert [len(part) for part in parts] == [6 * len({each.group for each in part}) for part in parts]
    assert sum(map(len, parts)) == 36
    assert all(each.group in each.image.as_posix() for part in parts for each in part)


def test_sequences_of_one_name_are_told_apart(tmp_path):
    for split in ("train", "val"):
        make(tmp_path, {f"{split}/a/gt.txt": mot(1, 2)} | frames(split + "/a/img1/{}.png", (1, 2)))
    dataset = open_dataset(tmp_path)
    assert [each.key for each in dataset.source.samples] == ["train/a/1", "train/a/2", "val/a/1", "val/a/2"]
    assert dataset.leaks == []


def test_a_saved_split_of_a_video_holds(tmp_path):
    write_clip(make(tmp_path / "set", {"gt.txt": mot(*range(1, 31))}) / "walk.avi")
    api.split(tmp_path / "set", out=tmp_path / "new", ratios=(8, 2))
    dataset = open_dataset(tmp_path / "new")
    assert [(part[0], part[-1]) for part in (ids(dataset, "train"), ids(dataset, "val"))] == [
        ("walk_000000", "walk_000022"),
        ("walk_000024", "walk_000029"),
    ]
    assert dataset.leaks == []


def test_one_sequence_is_split_by_time_however_its_pictures_look(tmp_path):
    numbers = range(1, 31)
    dataset = open_dataset(make(tmp_path, {"gt.txt": mot(*numbers)} | frames("img1/{:06}.png", numbers)))
    train, val, test = ([int(each) for each in ids(dataset, name)] for name in ("train", "val", "test"))
    assert max(train) + 1 < min(val) <= max(val) < min(test) - 1


def test_labels_beside_a_video_get_its_frames_from_the_cache(tmp_path):
    root = make(tmp_path / "set", {"gt.txt": mot(2, 3, 5), "snapshot.png": SIZE})
    video = write_clip(root / "walk.avi")
    before = sorted(root.rglob("*"))
    labelled = {"walk_000001": 1, "walk_000002": 1, "walk_000003": 0, "walk_000004": 1}
    assert counts(root, labels_only=True) == labelled
    assert not open_dataset(root, labels_only=True).source.samples[0].image.exists()

    records = read_all(root)[1]
    assert [number_in(read_image(each.image)) for each in records] == [1, 2, 3, 4]
    written = records[0].image.stat().st_mtime_ns
    assert read_all(root)[1][0].image.stat().st_mtime_ns == written
    assert sorted(root.rglob("*")) == before

    write_clip(video, times=[0, 0.1, 0.2])
    dataset, records = read_all(root)
    assert [each.id for each in records] == ["walk_000001", "walk_000002"]
    assert any("lacks 2 labelled frames" in each.message for each in dataset.problems)


def test_a_videos_results_are_scored_by_the_names_that_predict_gives(tmp_path):
    root = make(tmp_path / "set", {"walk.txt": mot(1, 2), "walk.mp4": b"", "other.mp4": b""})
    found = {"category_name": "person", "category_id": 1, "bbox": [10, 8, 20, 16], "score": 0.9}
    results = [found | {"image_id": 7, "file_name": "walk_000001.jpg"}]
    (tmp_path / "results.json").write_text(json.dumps(results))
    assert api.score(data=root, detections=tmp_path / "results.json", protocol="voc12").map50 == 0.5


def test_a_track_is_interpolated_until_it_is_outside(tmp_path):
    shapes = box((0, 0, 10, 10), frame=10), box((40, 20, 50, 30), frame=18, outside=1), box(frame=22)
    root = make(tmp_path, {"annotations.xml": cvat(track(*shapes), meta=task(10, 24, 2))})
    records = read_all(make(root, frames("images/frame_{:06}.PNG", range(10, 25, 2))))[1]
    assert [each.id for each in records] == [f"frame_{number:06}" for number in range(10, 25, 2)]
    assert [each.boxes[:, 0].tolist() for each in records] == [[0], [10], [20], [30], [], [], [10], [10]]
    assert records[1].boxes.tolist() == [[10, 5, 20, 15]]


@pytest.mark.parametrize(
    "labels",
    [track(box(frame=7), box(frame=8, outside=1)), image("frame_000007", box())],
    ids=["for video", "for images"],
)
def test_cvat_finds_the_video_that_it_names(tmp_path, labels):
    make(tmp_path, {"annotations.xml": cvat(labels, meta="<source>b.avi</source>"), "a.avi": b""})
    write_clip(tmp_path / "b.avi", size_wh=SIZE)
    (record,) = read_all(tmp_path)[1]
    assert (number_in(read_image(record.image)), record.boxes.tolist(), record.group) == (7, [list(BOX)], "b")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gt.txt": mot(0, 1)}, "line 1 has the frame 0, but MOT counts frames from 1"),
        ({"gt.txt": mot(1) + "2,1,11,9\n"}, "line 2 has 4 fields"),
        ({"gt.txt": mot(1) + "2,1,11,9,x,16,1,1,1\n"}, 'line 2\'s width is "x"'),
        ({"gt.txt": mot(1, 10**11)}, "the limit is 1,000,000"),
        ({"gt.txt": mot(1, end="1,3,1"), "labels.txt": "cat\ndog"}, "has class 3"),
        ({"gt.txt": mot(1), "a.mp4": b"", "b.mp4": b""}, r"could label the video .*a\.mp4 or .*b\.mp4"),
        ({"gt.txt": mot(1), "a.mp4": b"no video"}, r"a\.mp4"),
        ({"a.txt": mot(1, end="0.23,-1,-1,-1"), "a.mp4": b""}, "has the score 0.23"),
        (
            {"x.xml": cvat(track(box(frame=0)), meta="<source>b.avi</source>"), "a.avi": b""},
            r"labels the video b\.avi, but a\.avi lies beside it",
        ),
        ({"gt.txt": mot(1)}, "not their images"),
        ({"x.xml": cvat(track(box(frame=0), box(frame=10**11)))}, "the limit is"),
        ({"x.xml": cvat(track(box(frame=0)), meta=f"<project>{task(0, 1) * 2}</project>")}, "several tasks"),
    ],
)
def test_what_cannot_be_matched_is_refused(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        read_all(make(tmp_path, files))


def test_pets(real_data):
    dataset, records = read_all(real_data / "pets09", labels_only=True)
    assert (len(records), sum(len(each.boxes) for each in records), dataset.classes) == (
        600,
        3295,
        ("person",),
    )
    assert records[0].boxes[0].tolist() == pytest.approx([499.2, 157.69, 530.23, 232.86])
