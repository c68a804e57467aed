"""`check`, `convert`, `split` and `download` as Python functions."""

import hashlib
import io
import json
import re
import zipfile

import pytest

from data.folders import kitti, make, pairs, xml
from data.loopback import serve
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import cache_dir
from mao_yolo.core.images import read_image
from mao_yolo.data import open_dataset
from mao_yolo.data.publishers import PUBLISHED, Archive, PublishedDataset

STEMS = [f"clip{clip}_{frame}" for clip in range(5) for frame in range(2)]


@pytest.fixture
def folder(tmp_path):
    """Ten frames of five clips. Each has a car and a difficult bus, and one more image has no labels."""
    labels = xml("car", ("bus", (41, 9, 80, 30), "<difficult>1</difficult>"))
    return make(tmp_path / "five_clips", pairs(STEMS, ".", ".", labels) | {"bare.png": (100, 40)})


def test_check_counts_and_writes_nothing(folder, capfd):
    result = api.check(str(folder), class_map={"bus": "car"}, size=64)
    assert (result.format, result.images, result.classes, result.splits) == ("voc", 10, {"car": 20}, {})
    assert result.usable and result.report.statistics["canvas"]["size"] == [64, 64]
    assert [problem.kind for problem in result.problems] == ["no-label-file"]
    advice = "If it holds no objects, add --unlabelled background."
    assert result.notes == [f"{folder / 'bare.png'}: has no labels, and is left out. {advice}"]
    assert result.sheet is None and not (cache_dir() / "sheets/five_clips.jpg").exists()
    assert capfd.readouterr() == ("", "")


def test_check_draws_a_sheet_on_request_and_equals_the_command(folder, tmp_path, cli):
    assert read_image(api.check(folder, sheet=str(tmp_path / "sheet.png")).sheet).std() > 0
    result = api.check(folder, sheet=True)
    assert result.sheet == cache_dir() / "sheets/five_clips.jpg"
    assert result.to_json() == cli("check", folder)
    result.sheet.unlink()


def test_a_sheet_that_cannot_be_written_costs_no_findings(folder):
    result = api.check(folder, sheet=folder / "bare.png" / "sheet.jpg")
    assert result.sheet is None and result.classes == {"bus": 10, "car": 10}
    assert "contact sheet could not be written" in result.notes[-1]


def test_only_a_strict_check_raises_for_a_bad_file(folder):
    make(folder, {"clip0_0.xml": "<annotation>"})
    assert not api.check(folder).usable
    with pytest.raises(UserError, match=r"clip0_0\.xml: is cut off"):
        api.check(folder, strict=True)


def test_convert_says_what_was_written_and_lost(folder, tmp_path, capfd):
    result = api.convert(str(folder), to="yolo", out=str(tmp_path / "new"), class_map={"car": ""})
    assert (result.out, result.images, result.boxes, result.classes) == (tmp_path / "new", 10, 10, ["bus"])
    assert result.lost == {"difficult": 10}
    assert result.notes[-1] == 'the yolo labels do not keep "difficult", which 10 boxes had.'
    assert (result.out / "labels/clip0_0.txt").read_text() == "0 0.600000 0.475000 0.400000 0.550000\n"
    assert json.loads(json.dumps(result.to_json()))["format"] == "yolo"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("ratios", "group"), [("3:2", r"(.*)_\d+"), ((3, 2), re.compile(r"clip\d"))])
def test_split_returns_the_lists_that_it_wrote(folder, capfd, ratios, group):
    result = api.split(str(folder), ratios=ratios, group=group)
    assert (result.out, result.groups) == (folder, {"train": 3, "val": 2})
    assert result.to_json()["splits"] == {"train": 6, "val": 4}
    dataset = open_dataset(result.out)
    for name, keys in result.splits.items():
        assert [record.id for record in dataset.split(name).annotations] == keys
    assert capfd.readouterr() == ("", "")


def test_a_split_that_may_leak_has_a_note(tmp_path):
    result = api.split(make(tmp_path, pairs(range(10), "label_2", "image_2", kitti("Car"), ".txt")))
    assert [note for note in result.notes if "leaks" in note] == result.notes != []


def test_download_tells_the_terms_before_it_fetches(tmp_path, monkeypatch, capfd):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("labels/a.txt", "text")
    zipped = content.getvalue()
    with serve({"a.zip": zipped}) as server:
        archives = (Archive(f"{server.url}/a.zip", hashlib.sha256(zipped).hexdigest(), len(zipped)),)
        monkeypatch.setitem(PUBLISHED, "kitti", PublishedDataset("Share alike.", archives))
        out, told = tmp_path / "out", []
        assert api.download("kitti", out=out, dry_run=True).archives == archives and not out.exists()
        result = api.download("kitti", out=str(out), notify=lambda note: told.append((note, out.exists())))
    assert told == [("Share alike.", False)] and result.notes == ["Share alike."]
    assert (result.out / "labels/a.txt").read_text() == "text"
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        ("check", {"size": (0, 5)}, r"size must be .* not \(0, 5\)"),
        ("check", {"class_map": ["car=bus"]}, r"class_map must map .* not \['car=bus'\]"),
        ("check", {"sheet": "sheet.pdf"}, r"sheet\.pdf: give a \.jpg"),
        ("convert", {"to": "yollo", "out": "new"}, '"yollo". Did you mean yolo'),
        ("convert", {"to": "yolo", "out": "new", "class_map": "car=bus"}, "class_map must map"),
        ("split", {"ratios": 0.8}, "0.8 are not TRAIN:VAL"),
        ("split", {"ratios": "7:0:3"}, "7:0:3"),
        ("split", {"ratios": (7, 1, -2)}, "are not TRAIN:VAL"),
        ("split", {"group": "("}, "not a regular expression"),
        ("split", {"group": "clip", "by_image": True}, "not both"),
        ("split", {"seed": "1"}, "seed must be a whole number"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_written(folder, monkeypatch, function, arguments, message):
    monkeypatch.chdir(folder.parent)
    before = sorted(folder.parent.rglob("*"))
    with pytest.raises(UserError, match=message):
        getattr(api, function)(folder, **arguments)
    assert sorted(folder.parent.rglob("*")) == before


def test_an_unknown_download_lists_the_choices():
    with pytest.raises(UserError, match="Choose from: kitti, voc"):
        api.download("imagenet", dry_run=True)
