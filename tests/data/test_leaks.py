"""Splits that are made here keep copies, near-duplicates and the frames of a video on one side."""

import hashlib
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.folders import ids, make, xml
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data import dataset as dataset_module
from mao_yolo.data import open_dataset, resplit
from mao_yolo.data.fingerprints import fingerprint, stack
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.related import find_relations

PARTS = ("train", "val", "test")
LABELS = xml("car", size=None)


def view(scene, shift=0):
    """A camera that pans over a scene by two pixels for each step of `shift`."""
    coarse = np.random.default_rng(scene).integers(0, 256, (8, 36, 3), np.uint8)
    return cv2.resize(coarse, (432, 96), interpolation=cv2.INTER_CUBIC)[:, 2 * shift : 2 * shift + 128]


def fixed_view(step):
    return cv2.rectangle(view(0).copy(), (step, 30), (step + 12, 60), (0, 0, 0), -1)


def folder(root, pictures):
    files = {}
    for name, picture in pictures.items():
        stem, suffix = name.rsplit(".", 1)
        files |= {name: cv2.imencode(f".{suffix}", picture)[1].tobytes(), f"{stem}.xml": LABELS}
    return make(root, files)


def unnumbered(*seed):
    return hashlib.md5(repr(seed).encode()).hexdigest().translate(str.maketrans("0123456789", "ghijklmnop"))


def groups(dataset):
    return {name: {one.id: one.group for one in dataset.split(name).annotations} for name in PARTS}


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.integers(0, 11), st.sampled_from(["png", "jpg", "large"])), min_size=3, max_size=24
    ),
    st.sampled_from(["img_{n}", "clip{clip}_{n}", "frame_{n}", "{hash}"]),
    st.integers(0, 9),
)
def test_no_two_parts_share_a_picture(tmp_path_factory, files, pattern, seed):
    scenes, pictures = {}, {}
    for n, (scene, saved) in enumerate(files):
        scenes[stem := pattern.format(n=n, clip=n % 4, hash=unnumbered(n))] = scene
        picture = cv2.resize(view(scene), (192, 144)) if saved == "large" else view(scene)
        pictures[f"{stem}.{'png' if saved == 'png' else 'jpg'}"] = picture
    made = open_dataset(folder(tmp_path_factory.mktemp("set"), pictures), seed=seed).made_split
    for one, other in combinations(made.values(), 2):
        assert not {scenes[key] for key in one} & {scenes[key] for key in other}
    assert made["train"]


@pytest.mark.parametrize(
    "pattern",
    ["clip{clip}_{n:04}", "street {clip} {n}", "{n:03}_cam{clip}", "yard{clip}/{n}", "{running:06}"],
)
def test_each_video_stays_on_one_side_and_comes_back_as_a_group(tmp_path, monkeypatch, pattern):
    names = {
        pattern.format(clip=clip, n=n, running=8 * clip + n): (clip, n)
        for clip in range(10)
        for n in range(8)
    }
    root = folder(tmp_path, {f"{name}.jpg": view(*place) for name, place in names.items()})
    first = open_dataset(root)
    clips = [{names[key][0] for key in first.made_split[name]} for name in PARTS]
    assert list(map(len, clips)) == [7, 1, 2]
    assert [len(set(part.values()) - {None}) for part in groups(first).values()] == [7, 1, 2]

    monkeypatch.delattr(dataset_module, "fingerprint_files")  # a saved split opens no image
    again = open_dataset(root, saved_split=first.made_split)
    assert all(group for part in groups(again).values() for group in part.values())
    if "running" not in pattern:  # there, two videos that follow each other in one part come back as one
        assert groups(again) == groups(first)
    assert again.problems == []


@pytest.mark.parametrize("pattern", ["{n:06}", "2024-05-01_12-{minute:02}-{second:02}"])
@pytest.mark.parametrize("picture", [lambda n: view(0, n), fixed_view], ids=["moving", "fixed"])
def test_one_video_is_split_by_time_with_gaps(tmp_path, picture, pattern):
    names = [pattern.format(n=n, minute=n // 20, second=n % 20 * 3) for n in range(100)]
    root = folder(tmp_path, {f"{name}.png": picture(n) for n, name in enumerate(names)})
    dataset = open_dataset(root)
    expected = {"train": names[:63], "val": names[67:77], "test": names[81:]}
    assert {name: ids(dataset, name) for name in PARTS} == expected
    assert [problem.kind for problem in dataset.problems] == ["gap"]
    assert "8 frames left out" in dataset.problems[0].message
    for extend in (False, True):
        again = open_dataset(root, saved_split=expected, extend_split=extend)
        assert (groups(again), again.problems) == (groups(dataset), [])

    assert api.split(root).splits == expected
    listed = open_dataset(root)
    assert groups(listed) == groups(dataset)
    assert not [problem for problem in api.check(root).problems if problem.kind == "leak"]


def test_a_video_among_a_few_photos_is_split_by_time_too(tmp_path):
    pictures = {f"{n}.jpg": view(0, n) for n in range(100)} | {f"{s}.jpg": view(ord(s)) for s in "abc"}
    made = open_dataset(folder(tmp_path, pictures)).made_split
    assert [sum(map(str.isdecimal, made[name])) for name in PARTS] == [63, 10, 19]


def test_near_duplicates_stay_together_whatever_their_names(tmp_path):
    names = {unnumbered(scene, n): (scene, n) for scene in range(20) for n in range(2)}
    made = open_dataset(folder(tmp_path, {f"{k}.jpg": view(*place) for k, place in names.items()})).made_split
    assert [len({names[key][0] for key in made[name]}) for name in PARTS] == [14, 2, 4]


@pytest.mark.parametrize("pattern", ["{n:06}", "200{year}_{n:06}", "paper_clip_{n:05}"])
def test_numbered_photos_are_split_one_by_one(tmp_path, pattern):
    root = folder(tmp_path, {f"{pattern.format(n=n, year=n % 3)}.jpg": view(n) for n in range(50)})
    for dataset in (first := open_dataset(root), open_dataset(root, saved_split=first.made_split)):
        assert [list(part.values()) for part in groups(dataset).values()] == [[None] * n for n in (35, 5, 10)]


@pytest.mark.parametrize("name", ["bccd", "voc"])
def test_real_photos_are_split_finely(real_data, tmp_path, name):
    result = api.split(real_data / name, out=tmp_path / "new")
    sizes = np.array([len(result.splits[part]) for part in PARTS])
    np.testing.assert_allclose(sizes / sizes.sum(), [0.7, 0.1, 0.2], atol=0.005)
    assert result.groups == dict.fromkeys(PARTS, 0)


def test_scoring_without_images_uses_the_split_that_training_makes(tmp_path, monkeypatch):
    root = folder(tmp_path, {f"{n}.jpg": view(n // 4, n % 4) for n in range(40)})
    assert ids(open_dataset(root, labels_only=True), "test") == open_dataset(root).made_split["test"]
    monkeypatch.delattr(dataset_module, "fingerprint_files")
    dataset = open_dataset(root, labels_only=True)
    assert (len(dataset.split(dataset.test_split)), dataset.problems) == (40, [])


def test_a_new_copy_joins_its_original_when_a_split_is_extended(tmp_path):
    saved = open_dataset(folder(tmp_path, {f"{n}.jpg": view(n) for n in range(20)})).made_split
    folder(tmp_path, {f"{unnumbered(n)}.png": view(n) for n in range(20)})
    made = open_dataset(tmp_path, saved_split=saved, extend_split=True).made_split
    assert made == {
        name: sorted([*keys, *(unnumbered(int(k)) for k in keys)]) for name, keys in saved.items()
    }


def test_the_groups_of_a_pattern_are_stored(tmp_path):
    root = folder(tmp_path / "set", {f"{a}-{b}.jpg": view(ord(a) * ord(b)) for a in "abcde" for b in "xyz"})
    api.split(root, group="(.)-")
    api.convert(root, to="yolo", out=tmp_path / "yolo")
    for each in (root, tmp_path / "yolo"):
        found = {key: group for part in groups(open_dataset(each)).values() for key, group in part.items()}
        assert found == {f"{a}-{b}": a for a in "abcde" for b in "xyz"}


def test_check_finds_neighbouring_frames_across_a_folders_own_splits(tmp_path):
    pictures = {f"{'val' if n % 5 == 2 else 'train'}/{n}.jpg": view(0, n) for n in range(40)}
    (leak,) = api.check(folder(tmp_path, pictures)).problems
    assert '"val" has 8 of its 8 images nearly the same as one in "train"' in leak.message


def test_copies_of_one_picture_cannot_be_split(tmp_path):
    with pytest.raises(UserError, match="different pictures"):
        api.split(folder(tmp_path, {f"{n}.jpg": view(0) for n in range(10)}))


def test_a_failed_split_leaves_no_lists(tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    before = sorted(folder(tmp_path, {f"{n}.jpg": view(n) for n in range(10)}).iterdir())
    with monkeypatch.context() as patch:
        patch.setattr(resplit, "write_facts", full_disk)  # after the lists
        with pytest.raises(OSError, match="No space"):
            api.split(tmp_path)
    assert sorted(tmp_path.iterdir()) == before
    assert list(map(len, api.split(tmp_path).splits.values())) == [7, 1, 2]


def test_near_duplicates_are_found_among_thousands():
    rng = np.random.default_rng(0)
    prints = stack([fingerprint(view(0))] * 6000)
    prints[:, :256] = rng.integers(20, 230, (6000, 256))
    prints[3000:, :256] = prints[:3000, :256] + rng.integers(-15, 16, (3000, 256))
    samples = [SampleFiles(str(n), unnumbered(n), Path(), None) for n in range(6000)]
    pairs = {(int(one.id), int(other.id)) for one, other in find_relations(samples, prints).near}
    assert pairs <= {(n, n + 3000) for n in range(3000)}
    assert len(pairs) > 0.99 * 3000
