"""No score includes an image that the model was trained on."""

import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import pytest

from mao_yolo import Detector, api
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset
from mao_yolo.data.fingerprints import fingerprint_files, pack
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.checkpoint import Checkpoint

STORED = Path(__file__).parents[1] / "stored/version1/best.pth"


@pytest.fixture(autouse=True)
def scenes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scenes(Path("scenes"), {"train": 4, "val": 3, "test": 6}, (192, 96))
    return open_dataset("scenes")


def model(name, **source):
    checkpoint = Checkpoint.load(STORED)
    replace(checkpoint, card=replace(checkpoint.card, data=DataSource(**source))).save(Path(name))
    return name


def trained_on(name, *annotations):
    return model(name, trained_on=pack(fingerprint_files([each.image for each in annotations])))


def ids(split):
    return [each.id for each in split.annotations]


def test_a_renamed_copy_that_was_saved_again_is_known(scenes):
    train, test = scenes.split("train"), scenes.split("test")
    checkpoint = trained_on("a.pth", *train.annotations, *test.annotations[:2])
    shutil.copytree("scenes", "copy")
    for file in list(Path("copy").rglob("synthetic_*.*")):
        renamed = file.with_stem(f"x{file.stem}")
        if file.suffix == ".txt":
            file.rename(renamed)
        else:
            cv2.imwrite(str(renamed.with_suffix(".jpg")), cv2.imread(str(file)))
            file.unlink()
    for names in Path("copy/ImageSets").glob("*.txt"):
        names.write_text("".join(f"x{name}\n" for name in names.read_text().split()))

    result = api.test(checkpoint, data="copy", backend="torch", show_dir="drawn")
    assert ids(result.scored.split) == [f"x{name}" for name in ids(test)[2:]]
    assert (result.to_json()["images"], result.to_json()["trained_images_left_out"]) == (4, 2)
    assert any("2 of the 6 images" in note for note in result.notes)
    assert len(list(Path("drawn").iterdir())) == 4

    Path("copy/ImageSets/test.txt").write_text("\n".join(ids(result.scored.split)))
    unaware = api.test(model("b.pth"), data="copy", backend="torch")
    assert result.map50 == unaware.map50 > 0


def test_training_images_are_scored_only_under_their_splits_name(scenes):
    checkpoint = trained_on("a.pth", *scenes.split("train").annotations, *scenes.split("val").annotations)
    assert len(api.test(checkpoint, data="scenes", split="train", backend="torch").scored.split) == 4
    with pytest.raises(UserError, match=r'Every image of split "val" was trained on.*--split train'):
        api.test(checkpoint, data="scenes", split="val", backend="torch")


def test_exports_analysis_and_comparison_leave_them_out_too(scenes):
    first, second, *rest = scenes.split("test").annotations
    api.export(trained_on("a.pth", first), out="a.onnx")
    api.export(trained_on("b.pth", second), out="b.onnx")
    assert api.analyze("a.onnx", data="scenes", only=[]).scored.trained_on == (first.id,)
    files = api.test("b.onnx", data="scenes", results="coco").files[-1]
    compared = api.compare(["a.onnx", "b.onnx", files], data="scenes", count=1)
    assert (ids(compared.split), compared.trained_images_left_out) == ([each.id for each in rest], 2)
    assert len({round(scores.map50, 4) for scores in compared.scores.values()}) == 1

    api.export("a.pth", out="shared.onnx", fingerprints=False)
    assert Detector("shared.onnx").card.data.trained_on is None


@pytest.mark.parametrize("data", ["scenes", "copy", "moved"])
def test_an_older_checkpoint_knows_the_split_that_was_made_for_it(scenes, data):
    """The folder had no lists when the model was trained, and has been split in another way since."""
    test = ids(scenes.split("test"))
    made = {
        "train": [*test[:3], *ids(scenes.split("val"))],
        "val": test[3:],
        "test": ids(scenes.split("train")),
    }
    checkpoint = model("old.pth", root=str(Path("scenes").resolve()), made_split=made)
    if data != "scenes":
        (shutil.copytree if data == "copy" else shutil.move)("scenes", data)
    assert ids(api.test(checkpoint, data=data, backend="torch").scored.split) == test[3:]


def test_an_older_checkpoints_names_do_not_count_in_unrelated_data(scenes):
    made = {"train": [*ids(scenes.split("test")), *map(str, range(50))]}
    assert len(api.test(model("old.pth", made_split=made), data="scenes", backend="torch").scored.split) == 6


def test_the_int8_comparison_leaves_them_out(scenes):
    pytest.importorskip("nncf")
    checkpoint = trained_on("a.pth", scenes.split("val").annotations[0])
    export = api.export(checkpoint, int8=True, data="scenes", calibration=2, fingerprints=False)
    assert export.int8.trained_images_left_out == 1
    assert any("1 of the 3 images" in note for note in export.notes)


def test_a_new_split_after_training_leaks_nothing():
    shutil.rmtree("scenes/ImageSets")
    narrow = {"model.widen_factor": 0.0625}
    run = api.train(
        "yolov5_n", data="scenes", epochs=1, size=(128, 64), pretrained="none", cfg_options=narrow
    )
    trained = set(Checkpoint.load(run.checkpoint).card.data.made_split["train"])
    names = sorted(file.stem for file in Path("scenes").rglob("*.jpg"))
    Path("scenes/ImageSets").mkdir()
    for split, listed in {"train": names[:1], "val": names[1:2], "test": names[2:]}.items():
        Path(f"scenes/ImageSets/{split}.txt").write_text("\n".join(listed))
    scored = api.test(run.checkpoint, backend="torch").scored
    assert set(scored.trained_on) == trained & set(names[2:]) != set()
    assert set(ids(scored.split)) == set(names[2:]) - trained
