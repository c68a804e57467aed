"""`api.test`, and the analysis of a model."""

import json
from pathlib import Path

import pytest
import torch
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from mao_yolo import api
from mao_yolo.api.testing import TestResult
from mao_yolo.cli import main
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import image_size
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.config import find_config, load_config
from mao_yolo.engine.hooks.history import scores_of
from mao_yolo.engine.shipped_defaults import is_shipped_default
from mao_yolo.runtime.opening import open_backend
from processes import python

TRAINED = Path(__file__).parents[1] / "stored/version1/model.onnx"
NARROW = {"model.widen_factor": 0.0625}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    write_scenes(root := tmp_path_factory.mktemp("scenes"), {"train": 4, "val": 5, "test": 6}, (192, 96))
    return root


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    write_scenes(root := tmp_path_factory.mktemp("other"), {"train": 2, "val": 3}, (192, 96), seed=1)
    return root


def train(config, data, folder):
    flags = "--size 128x64 --epochs 1 --pretrained none --no-report --cfg-options model.widen_factor=0.0625"
    assert main(["train", str(config), f"--data={data}", f"--work-dir={folder}", *flags.split()]) == 0
    return folder / "last.pth"


@pytest.fixture(scope="module")
def checkpoint(scenes, tmp_path_factory):
    return train("yolov5_n_kitti", scenes, tmp_path_factory.mktemp("run"))


def test_it_prints_and_writes_nothing(scenes, capfd):
    result = api.test(TRAINED, data=scenes)
    assert capfd.readouterr() == ("", "") and not list(Path().iterdir())
    assert (result.scored.split.name, len(result.scored.detections)) == ("test", 6)
    assert result.map50 == result.scored.scores.map50 > 0.3


def test_the_command_prints_the_result_and_writes_the_curves(scenes, cli):
    curves = {"files": [str(Path("work_dirs/test/pr_curves.png"))]}
    assert cli("test", TRAINED, "--data", scenes) == api.test(TRAINED, data=scenes).to_json() | curves
    assert Path(curves["files"][0]).is_file()


def test_map_is_pycocotools_under_any_protocol(scenes):
    result = api.test(TRAINED, data=scenes, protocol="voc07", results="coco", out="out")
    annotations = result.scored.split.annotations
    objects = [
        {"image_id": each.id, "category_id": label + 1, "bbox": [x, y, right - x, bottom - y]}
        for each in annotations
        for (x, y, right, bottom), label in zip(
            each.boxes[each.wanted].tolist(), each.labels[each.wanted].tolist(), strict=True
        )
    ]
    truth = COCO()
    truth.dataset = {
        "images": [{"id": each.id} for each in annotations],
        "categories": [{"id": 1}, {"id": 2}],
        "annotations": [
            one | {"id": number, "area": one["bbox"][2] * one["bbox"][3], "iscrowd": 0}
            for number, one in enumerate(objects, 1)
        ],
    }
    truth.createIndex()
    reference = COCOeval(truth, truth.loadRes(str(result.files[1])), "bbox")
    reference.evaluate()
    reference.accumulate()
    reference.summarize()
    assert result.map == pytest.approx(reference.stats[0], abs=1e-4) and 0.05 < result.map < result.map50


def test_our_own_predictions_score_as_the_model_does(cli):
    """`predict` numbers all the folder's images from 1, in an order of its own."""
    own_wh = image_size(TRAINED.with_name("scene.png"))
    write_scenes(scenes := Path("scenes"), {"train": 4, "val": 5, "test": 6}, own_wh)
    api.convert(scenes, to="coco", out="coco")
    people = dict.fromkeys(("Pedestrian", "Cyclist", "Person_sitting"), "Person")
    labels = {"data": "coco", "class_map": people | {"Van": "Car", "Truck": "Car", "DontCare": None}}
    cli("predict", TRAINED, "coco", "--save", "coco", "--score", "0.001", "--out", "found")
    scored, tested = api.score("found/coco.json", **labels), api.test(TRAINED, **labels)
    assert scored.map50 == pytest.approx(tested.map50, abs=0.02) and tested.map50 > 0.3
    assert any('not in the split "test": 9 images' in note for note in scored.notes)


def test_every_score_is_computed_in_float32(scenes, monkeypatch):
    """Left to itself, a detector on a GPU computes in float16."""
    halves = []

    def recorded(path, name, options, notify):
        halves.append(options.half)
        return open_backend(path, name, options, notify)

    monkeypatch.setattr("mao_yolo.runtime.detector.open_backend", recorded)
    api.test(TRAINED, data=scenes)
    api.analyze(TRAINED, data=scenes, only=[])
    api.compare([TRAINED], data=scenes, count=1)
    assert halves == [False] * 3


def test_a_stock_evaluators_metrics():
    result = TestResult(scores_of({"coco/bbox_mAP": 0.25, "coco/bbox_mAP_50": 0.5, "coco/bbox_mAP_s": 0.125}))
    assert (result.map50, result.map, result.to_json()["coco/bbox_mAP_s"]) == (0.5, 0.25, 0.125)
    voc = TestResult(scores_of({"pascal_voc/mAP": 0.75, "pascal_voc/AP50": 0.75}))
    assert (voc.map50, voc.map) == (0.75, None)


def terms(checkpoint, config, **arguments):
    result = api.test(checkpoint, config=config, cfg_options=NARROW, backend="torch", **arguments).to_json()
    return result["images"], result["canvas"], result["protocol"]


def own_config(text, name="mine.py", base=None):
    Path(name).write_text(f"_base_ = {str(base or find_config('yolov5_n_kitti'))!r}\n{text}\n")
    return name


def test_inherited_defaults_leave_the_checkpoints_data_and_canvas(checkpoint):
    untouched = own_config("data = dict(cache_gb=1)\nsize_divisor = 32")
    for config in ("yolov5_n_kitti", untouched, checkpoint.with_name("config.py")):
        assert terms(checkpoint, config) == (6, [128, 64], "voc12")


def test_a_configs_own_data_and_size_count_and_arguments_win(checkpoint, scenes, other):
    # This size is also the inherited one, and is a choice all the same.
    config = own_config(f"data = dict(root={str(other)!r}, protocol='voc07')\nsize = (640, 192)")
    assert terms(checkpoint, config) == (3, [640, 192], "voc07")
    assert terms(checkpoint, own_config("", "child.py", config)) == (3, [640, 192], "voc07")
    assert terms(checkpoint, config, data=scenes, size=96, protocol="coco") == (6, [96, 96], "coco")


@pytest.mark.parametrize(
    ("text", "key", "is_default"),
    [
        ("", "data.root", True),
        ("data = dict(class_map={'Car': 'root'})", "data.root", True),
        ("size_divisor = 32", "size", True),
        ("mine = dict(root='roads')\ndata = mine", "data.root", False),
        ("_base_['data']['root'] = 'roads'", "data.root", False),
        ("if True:\n    size = (320, 96)", "size", False),
        # These restate the shipped values.
        ("data = {'root': 'data/kitti'}", "data.root", False),
        ("_base_.data.root = 'data/kitti'", "data.root", False),
        ("copied_size = size = (640, 192)", "size", False),
    ],
)
def test_a_choice_is_told_from_a_default_however_it_is_written(text, key, is_default):
    config = own_config("", "child.py", "{{fileDirname}}/" + own_config(text))
    assert is_shipped_default(load_config(config), key) == is_default


def test_the_canvas_in_the_result_is_the_one_that_ran(checkpoint):
    write_scenes(Path("squares"), {"train": 1, "val": 1}, (192, 192))
    assert api.test(checkpoint, data="squares", backend="torch").runtime["canvas"] == [128, 128]


def test_a_stock_evaluator_refuses_what_it_would_ignore():
    torch.save({}, "stock.pth")
    with pytest.raises(UserError, match="`classes` needs --data"):
        api.test(
            "stock.pth", config="mmyolo::rtmdet/rtmdet_tiny_syncbn_fast_8xb32-300e_coco.py", classes="car"
        )


def test_a_configs_validation_split_stands_in_for_a_missing_test_split(checkpoint, scenes, other):
    for root, images in ((other, 2), (scenes, 6)):
        config = own_config(f"data = dict(root={str(root)!r}, val_split='train')")
        assert terms(checkpoint, config)[0] == images


def test_a_size_that_follows_the_data_leaves_the_checkpoints_canvas(checkpoint):
    assert terms(checkpoint, own_config("size = (320, 320)\nsize_follows_data = True"))[1] == [128, 64]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"protocol": "voc7"}, "Did you mean voc07"),
        ({"results": "yolo"}, "Choose from: coco, kitti, voc"),
        ({"score": 25}, "from 0 to 1, not 25"),
        ({"size": "640x192"}, "width, height"),
        ({"split": "tset"}, "Did you mean test"),
        ({"cfg_options": {"augment.mosaic": 0}}, "does not change a test"),
    ],
)
def test_wrong_arguments(scenes, arguments, message):
    with pytest.raises(UserError, match=message):
        api.test(TRAINED, data=scenes, **arguments)


def test_every_workflow_gives_a_model_the_same_score(scenes):
    tested = api.test(TRAINED, data=scenes, results=["voc"], out="out")
    assert api.analyze(TRAINED, data=scenes, only=[]).map50 == tested.map50
    compared = api.compare([TRAINED, "out/voc"], data=scenes, names=["model", "files"], count=1)
    assert compared.scores["model"].map50 == tested.map50 == pytest.approx(compared.scores["files"].map50)


def test_a_model_with_a_custom_part_is_analysed_with_its_config(scenes, tmp_path, monkeypatch):
    Path("halving.py").write_text(
        "from mmyolo.registry import MODELS\nfrom torch import nn\n\n"
        "@MODELS.register_module()\nclass Halving(nn.Module):\n"
        "    def __init__(self, *args, **kwargs): super().__init__()\n"
        "    def forward(self, x): return x / 2\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    config = own_config(
        "custom_imports = dict(imports=['mao_yolo.register', 'halving'])\n"
        "model = dict(backbone=dict(attention=dict(type='Halving')))"
    )
    model = train(config, scenes, tmp_path / "run")
    line = ["-m", "mao_yolo", "analyze", model, "--only", "errors", "--json"]
    refused = python(*line, check=False)
    assert refused.returncode == 1 and "Halving" in refused.stderr
    assert json.loads(python(*line, "--config", config).stdout)["images"] == 6
