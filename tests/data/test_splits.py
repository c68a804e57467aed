from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.folders import SIZE, coco, ids, kitti, make, pairs, xml
from mao_yolo.data import open_dataset
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.splitter import SHARES, Splitter

STEMS = [f"{number:06}" for number in range(40)]
PARTS = ("train", "val", "test")


def samples(groups):
    return [SampleFiles(str(i), str(i), Path(), None, group) for i, group in enumerate(groups)]


def frames(root, mapping=True):
    """Frame n is of drive (39 - n) // 4."""
    files = pairs(STEMS, "training/label_2", "training/image_2", kitti("Car"), ".txt")
    if mapping:
        files["devkit/mapping/train_rand.txt"] = ",".join(str(40 - n) for n in range(40))
        files["devkit/mapping/train_mapping.txt"] = "".join(f"day drive{n // 4} {n}\n" for n in range(40))
    return make(root, files)


@given(st.lists(st.none() | st.sampled_from("abcdefgh"), max_size=60), st.integers(0, 99))
def test_every_sample_is_in_one_part_with_its_group(groups, seed):
    given = samples(groups)
    parts = Splitter(Path(), given, None, SHARES).split(seed).parts
    assert Counter(sample for part in parts.values() for sample in part) == Counter(given)
    assert len(parts) == min(3, groups.count(None) + len(set(groups) - {None}))
    assert all(parts.values())
    homes = {(sample.group, name) for name, part in parts.items() for sample in part if sample.group}
    assert len(homes) == len(set(groups) - {None})
    assert Splitter(Path(), given[::-1], None, SHARES).split(seed).parts == parts


def test_kitti_as_downloaded_is_split_by_drive(tmp_path):
    dataset = open_dataset(frames(tmp_path))
    records = {name: dataset.split(name).annotations for name in PARTS}
    assert [len(records[name]) for name in PARTS] == [28, 4, 8]
    assert all(one.group == f"drive{(39 - int(one.id)) // 4}" for part in records.values() for one in part)
    assert sum(len({one.group for one in part}) for part in records.values()) == 10
    assert dataset.made_split == {name: ids(dataset, name) for name in PARTS}
    assert dataset.problems == []
    assert (
        open_dataset(tmp_path).made_split == dataset.made_split != open_dataset(tmp_path, seed=1).made_split
    )


def test_kitti_without_its_mapping_leaks(tmp_path):
    dataset = open_dataset(frames(tmp_path, mapping=False))
    dataset.split("train")
    assert "leaks" in dataset.problems[0].message


def test_a_saved_split_outlives_seed_and_new_files(tmp_path):
    saved = open_dataset(make(tmp_path, pairs(STEMS, ".", ".", xml("car"))), seed=3).made_split
    dataset = open_dataset(make(tmp_path, pairs(["new"], ".", ".", xml("car"))), saved_split=saved)
    assert {name: ids(dataset, name) for name in PARTS} == saved
    assert "1 new and left out" in dataset.problems[0].message
    other = open_dataset(tmp_path, saved_split={"train": ["x", "y"], "val": ["z"]})
    assert other.made_split == open_dataset(tmp_path).made_split


def test_results_for_a_folder_without_splits_are_scored_on_all_of_it(tmp_path):
    dataset = open_dataset(make(tmp_path, pairs(STEMS, ".", ".", xml("car"))), labels_only=True)
    assert ids(dataset, dataset.test_split) == STEMS


@pytest.mark.parametrize(
    ("lists", "defaults", "sizes"),
    [
        ({"train": STEMS[:32], "test": STEMS[32:]}, ("train", "val", "test"), [28, 4, 8]),
        ({"trainval": STEMS[:32], "test": STEMS[32:]}, ("trainval", "test", "test"), [32, 8, 8]),
        ({"trainval": STEMS, "val": STEMS[30:]}, ("train", "val", "val"), [30, 10, 10]),
        ({"trainval": STEMS}, ("train", "val", "test"), [28, 4, 8]),
        ({"val": STEMS}, ("train", "holdout", "val"), [35, 5, 40]),
    ],
)
def test_the_watched_split_is_apart_from_the_training_one(tmp_path, lists, defaults, sizes):
    files = {f"ImageSets/Main/{name}.txt": "\n".join(stems) for name, stems in lists.items()}
    dataset = open_dataset(make(tmp_path, files | pairs(STEMS, "Annotations", "JPEGImages", xml("car"))))
    assert (dataset.train_split, dataset.val_split, dataset.test_split) == defaults
    assert [len(dataset.split(name)) for name in defaults] == sizes
    assert not set(ids(dataset, dataset.train_split)) & set(ids(dataset, dataset.val_split))


@pytest.mark.parametrize(
    ("val", "message"),
    [(STEMS[29:], '1 of its 11 images also in "train"'), (STEMS[30:], "2 of its 10 images from a drive")],
)
def test_a_folders_own_overlap_is_told(tmp_path, val, message):
    make(
        frames(tmp_path), {"ImageSets/train.txt": "\n".join(STEMS[:30]), "ImageSets/val.txt": "\n".join(val)}
    )
    (problem,) = open_dataset(tmp_path).problems
    assert message in problem.message


def test_images_in_no_split_are_counted(tmp_path):
    dataset = open_dataset(
        make(frames(tmp_path), {"ImageSets/train.txt": STEMS[0], "ImageSets/val.txt": STEMS[9]})
    )
    dataset.split("train")
    assert "38 labelled images" in dataset.problems[0].message


def test_the_split_command_adds_lists_and_never_replaces_them(tmp_path, cli, cli_error):
    root = frames(tmp_path / "kitti")
    result = cli("split", root, "--seed", 5)
    assert (result["splits"], result["groups"]["val"]) == ({"train": 28, "val": 4, "test": 8}, 1)
    before = ids(open_dataset(root), "val")
    assert before == (root / "ImageSets/val.txt").read_text().split()
    assert "--out" in cli_error("split", root)

    result = cli("split", root, "--out", tmp_path / "random", "--by-image", "--ratios", "8:2")
    assert result["splits"] == {"train": 32, "val": 8}
    assert "leaks" in result["problems"][0]["message"]
    assert len(open_dataset(tmp_path / "random").split("val")) == 8
    assert ids(open_dataset(root), "val") == before


def test_groups_by_file_name(tmp_path, cli, cli_error):
    stems = [f"clip{clip}_{frame}" for clip in range(10) for frame in range(3)]
    make(tmp_path, pairs(stems, "set", "frames", xml("car")))
    words = "split", tmp_path / "set", "--images", tmp_path / "frames", "--out", tmp_path / "new", "--group"
    assert "must match every name" in cli_error(*words, "^video")
    assert "there are only 1" in cli_error(*words, "clip")
    cli(*words, r"(.*)_\d+")
    dataset = open_dataset(tmp_path / "new")
    assert [len({id.split("_")[0] for id in ids(dataset, name)}) for name in PARTS] == [7, 1, 2]


def test_splitting_one_coco_file_of_several(tmp_path, cli, cli_error):
    files = {f"set/images/{stem}.png": SIZE for stem in STEMS[:11]}
    for name, stems in (("train", STEMS[:10]), ("val", STEMS[10:11])):
        files[f"set/annotations/{name}.json"] = coco({"car": 1}, {f"{stem}.png": ["car"] for stem in stems})
    file = make(tmp_path, files) / "set/annotations/train.json"
    assert "--out" in cli_error("split", file)
    cli("split", file, "--out", tmp_path / "new")
    dataset = open_dataset(tmp_path / "new")
    assert [len(dataset.split(name)) for name in PARTS] == [7, 1, 2]
