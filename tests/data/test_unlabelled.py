"""An image without labels is a background only where that is plain."""

import pytest

from data.folders import SIZE, YOLO_ROW, coco, ids, make, pairs, xml
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset

ROW = f"0 {YOLO_ROW}\n"
NAMES = {"classes.txt": "car"}


def yolo(stems, folder=""):
    return pairs(stems, f"labels/{folder}", f"images/{folder}", ROW, ".txt")


def bare(stems, folder="images"):
    return {f"{folder}/{stem}.png": SIZE for stem in stems}


@pytest.mark.parametrize(
    ("missing", "choice", "kept", "decided"),
    [
        ("", None, 0, None),
        ("xy", None, 2, "background"),
        ("wxyz", None, 0, "skip"),
        ("xy", "skip", 0, "skip"),
        ("wxyz", "background", 4, "background"),
    ],
)
def test_a_small_share_is_background_and_a_large_one_is_left_out(tmp_path, missing, choice, kept, decided):
    make(tmp_path, yolo("abcdefghij") | bare(missing) | NAMES)
    dataset = open_dataset(tmp_path, unlabelled=choice)
    assert (len(dataset.split("all")), dataset.unlabelled) == (10 + kept, decided)
    assert len(open_dataset(tmp_path, unlabelled=decided).split("all")) == 10 + kept
    checked = api.check(tmp_path, unlabelled=choice)
    assert checked.to_json()["unlabelled"] == {"background": kept, "left_out": len(missing) - kept}
    assert [problem.file.stem for problem in checked.problems] == list(missing)


def test_a_mostly_unlabelled_split_is_not_hidden_by_a_large_labelled_one(tmp_path):
    make(tmp_path, yolo(range(20), "train") | yolo("v", "val") | bare("xyz", "images/val") | NAMES)
    assert ids(open_dataset(tmp_path), "val") == ["v"]


@pytest.mark.parametrize("labels", [{"a.xml": xml("car")}, {"c.json": coco({"car": 7}, {"a.png": ["car"]})}])
def test_other_formats_have_backgrounds_only_when_asked(tmp_path, cli, labels):
    root = make(tmp_path / "set", labels | bare("a0", "."))
    assert cli("check", root)["unlabelled"] == {"background": 0, "left_out": 1}
    split = open_dataset(root, unlabelled="background").split("all")
    assert sorted(len(one.boxes) for one in split.annotations) == [0, 1]
    words = "convert", root, "--to", "yolo", "--out", tmp_path / "new", "--unlabelled", "background"
    assert cli(*words)["images"] == 2


def test_a_split_remembers_its_backgrounds(tmp_path, cli):
    make(tmp_path, pairs("abcde", ".", ".", xml("car")) | bare("vwxyz", "."))
    assert cli("split", tmp_path, "--unlabelled", "background")["splits"] == {"train": 7, "val": 1, "test": 2}
    assert len(open_dataset(tmp_path).split("train")) == 7


@pytest.mark.parametrize(("name", "stems"), [("backgrounds", "abwxyz"), ("street", "yz")])
def test_a_listed_folder_without_labels_holds_backgrounds(tmp_path, name, stems):
    settings = f"train: [images/train, images/{name}]\nval: images/val\ntest: images/test\nnames: [car]"
    files = yolo("abc", "train") | yolo("v", "val") | bare(stems, f"images/{name}") | bare("t", "images/test")
    dataset = open_dataset(make(tmp_path, files | {"data.yaml": settings}))
    assert [len(one.boxes) for one in dataset.split("train").annotations] == [1] * 3 + [0] * len(stems)
    assert dataset.split_names == ("train", "val")


def test_a_listed_folder_that_outnumbers_the_labelled_images_is_left_out(tmp_path):
    settings = "train: [images/day, images/night]\nval: images/val\nnames: [car]"
    files = yolo("ab", "day") | yolo("v", "val") | bare("wxyz", "images/night") | {"data.yaml": settings}
    dataset = open_dataset(make(tmp_path, files))
    assert ids(dataset, "train") == ["a", "b"]
    assert "has 4 images without labels. Each is left out" in dataset.problems[0].message


@pytest.mark.parametrize("settings", [NAMES, {"data.yaml": "names: [car]\ntrain: train.txt"}])
def test_an_image_in_a_list_is_a_background(tmp_path, settings):
    lines = "data/images/one/a.png\ndata/images/two/x.png\ndata/images/two/y.png"
    make(tmp_path, yolo("a", "one") | bare("xyz", "images/two") | {"train.txt": lines} | settings)
    found = api.check(tmp_path).to_json()
    assert (found["splits"], found["empty_images"], found["usable"]) == ({"train": 3}, 2, True)
    assert found["unlabelled"] == {"background": 2, "left_out": 1}
    assert api.check(tmp_path, unlabelled="skip").splits == {"train": 1}


def test_a_wrong_choice_is_refused(tmp_path):
    with pytest.raises(UserError, match="background, skip"):
        open_dataset(tmp_path, unlabelled="keep")


def test_splitting_again_keeps_the_listed_backgrounds_and_adds_none(tmp_path):
    lines = "\n".join(f"images/{stem}.png" for stem in "abcdefghxy")
    make(tmp_path / "set", yolo("abcdefgh") | bare("stuvwxy") | NAMES | {"train.txt": lines})
    splits = api.split(tmp_path / "set", out=tmp_path / "new").splits
    assert sorted(key for keys in splits.values() for key in keys) == list("abcdefghxy")


def test_backgrounds_join_the_split_that_is_made_without_a_training_list(tmp_path):
    make(tmp_path, yolo("abcd") | bare("xy") | NAMES | {"ImageSets/val.txt": "a"})
    dataset = open_dataset(tmp_path, unlabelled="background")
    assert sorted(ids(dataset, "train") + ids(dataset, "holdout")) == list("abcdxy")


def test_a_word_inside_a_folders_name_makes_no_backgrounds(tmp_path):
    make(tmp_path, yolo("ab", "gram_positive") | bare("uvwxyz", "images/gram_negative") | NAMES)
    assert ids(open_dataset(tmp_path), "all") == ["a", "b"]


@pytest.mark.parametrize(("flags", "expected"), [((), 1), (("--unlabelled", "background"), 0.25)])
def test_scores_count_false_detections_on_backgrounds(tmp_path, cli, flags, expected):
    make(tmp_path / "data", yolo("t", "train") | yolo("a", "val") | bare("xyz", "images/val") | NAMES)
    found = {f"{stem}.txt": f"0 {YOLO_ROW} {0.5 if stem == 'a' else 0.9}" for stem in "axyz"}
    make(tmp_path / "found", found | {"classes.txt": "# classes\ncar"})
    scored = cli("score", "--detections", tmp_path / "found", "--data", tmp_path / "data", *flags)
    assert scored["mAP50"] == pytest.approx(expected)


def test_a_part_is_held_out_where_val_is_the_training_folder(tmp_path):
    make(tmp_path, yolo("abcdefghij") | {"data.yaml": "names: [car]\ntrain: images\nval: images"})
    dataset = open_dataset(tmp_path)
    train, val = ids(dataset, dataset.train_split), ids(dataset, dataset.val_split)
    assert val and sorted(train + val) == list("abcdefghij")
