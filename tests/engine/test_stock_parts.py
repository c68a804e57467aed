"""Stock parts in a researcher's own config, in a folder of their own."""

import json
import sys

import pytest
import torch

from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.resolve import resolve
from processes import python

BASE = """
_base_ = "mao_yolo::baselines/yolov5_n_kitti.py"
data = dict(root={root!r})
size, pretrained, precision = (128, 64), "none", "float32"
model = dict(widen_factor=0.125)
train_cfg = dict(max_epochs=2, val_interval=1)
train_dataloader = dict(batch_size=4)
"""


@pytest.fixture
def config(scenes, tmp_path):
    def write(text, name="mine"):
        (tmp_path / "base.py").write_text(BASE.format(root=str(scenes)))
        (tmp_path / f"{name}.py").write_text(f'_base_ = "base.py"\n{text}')
        return tmp_path / f"{name}.py"

    return write


@pytest.fixture
def train(config, tmp_path):
    return lambda text, name="mine", **options: api.train(
        config(text, name), work_dir=tmp_path / name, report=False, **options
    )


@pytest.fixture(scope="module")
def learnt(scenes, tmp_path_factory):
    """A checkpoint that finds objects in the training images."""
    options = {"model.neck.attention": None, "model.widen_factor": 0.125, "augment": dict(_delete_=True)}
    options |= {
        "optim_wrapper.optimizer": dict(_delete_=True, type="AdamW", lr=0.005),
        "train_cfg.val_interval": 99,
    }
    options |= {"model.bbox_head.obj_weight": 4, "model.bbox_head.cls_weight": 4}
    folder = tmp_path_factory.mktemp("learnt")
    settings = dict(size=(128, 64), epochs=60, batch_size=3, pretrained="none", work_dir=folder, report=False)
    return api.train("yolov5_n", data=scenes, cfg_options=options, **settings).checkpoint


def history(run):
    return json.loads((run.work_dir / "history.json").read_text())["epochs"]


def moved(run, start):
    before, after = (
        dict(Checkpoint.load(file).build_model().named_parameters()) for file in (start, run.checkpoint)
    )
    return {name.partition(".")[0] for name in before if not torch.equal(before[name], after[name])}


def test_load_from_and_paramwise_cfg(train, learnt):
    frozen = 'dict(custom_keys={"backbone": dict(lr_mult=0), "neck": dict(lr_mult=0)})'
    run = train(
        f"load_from = {str(learnt)!r}\npretrained = 'absent.pt'\noptim_wrapper = dict(paramwise_cfg={frozen})"
    )
    assert moved(run, learnt) == {"bbox_head"}
    assert f"Loaded from {learnt}: backbone 100.0%, neck 100.0%, head 100.0%." in run.notes


def test_a_stock_scheduler_sets_the_rate(train):
    run = train('param_scheduler = [dict(type="MultiStepLR", milestones=[1], gamma=0.25)]')
    assert [row["lr"] for row in history(run)] == [0.01, 0.0025]


def test_the_short_key_still_sets_the_schedule(train):
    run = train('default_hooks = dict(param_scheduler=dict(decay="steps", milestones=[0.5]))')
    assert [row["lr"] for row in history(run)] == pytest.approx([0.01, 0.001])


def test_a_stock_constructor_builds_the_optimiser(train):
    run = train(
        'optim_wrapper = dict(constructor="YOLOv5OptimizerConstructor",'
        " optimizer=dict(batch_size_per_gpu=99))"
    )
    groups = torch.load(run.checkpoint)["optimizer"]["param_groups"]
    assert [group["weight_decay"] for group in groups[:3]] == [
        5e-4,
        0,
        0,
    ]  # scaled for a batch of 4, by 4 * 16 / 64
    assert any("does not use nominal_batch" in note for note in run.notes)


def test_a_stock_average_is_the_one_that_is_scored_and_saved(train, learnt):
    """The rate wrecks the raw weights, and the average hardly follows them."""
    run = train(
        f"load_from = {str(learnt)!r}\ndata = dict(val_split='train')\n"
        'custom_hooks = [dict(type="EMAHook", momentum=1e-6, update_buffers=True)]\n'
        "optim_wrapper = dict(optimizer=dict(lr=1.0))\n"
        'param_scheduler = [dict(type="ConstantLR", factor=1e-6, by_epoch=False, end=2)]'
    )
    tested = api.test(run.checkpoint, split="train", backend="torch")
    assert run.map50 == pytest.approx(tested.map50, abs=1e-3) and run.map50 > 0.3
    content, key = torch.load(run.checkpoint), "neck.reduce.0.conv.weight"
    start = Checkpoint.load(learnt).state_dict[key]
    assert (
        (content["state_dict"][key] - start).abs().max()
        < 1e-3
        < (content["ema_state_dict"][f"module.{key}"] - start).abs().max()
    )


def test_a_stock_checkpoint_hook_writes_checkpoints_of_ours(train):
    hook = 'dict(type="CheckpointHook", interval=1, max_keep_ckpts=2, save_best="auto")'
    run = train(f"default_hooks = dict(checkpoint={hook})", epochs=3)
    assert sorted(path.name for path in run.work_dir.glob("epoch_*")) == ["epoch_2.pth", "epoch_3.pth"]
    (best,), last = run.work_dir.glob("best_mAP_*"), Checkpoint.load(run.work_dir / "epoch_3.pth")
    assert Checkpoint.load(best).card == last.card and last.epoch == 3
    torch.testing.assert_close(last.state_dict, Checkpoint.load(run.checkpoint).state_dict)


def test_a_stock_transform_changes_what_is_learnt(train):
    flipped = train(
        'augment = dict(transforms=[dict(type="mmdet.RandomFlip", prob=1.0, direction="vertical")])'
    )
    twice = 'augment = dict(transforms=[dict(type="mmdet.RandomFlip", prob=1.0, direction="vertical")] * 2)'
    losses = [history(run)[0]["loss"] for run in (flipped, train(twice, "twice"), train("", "plain"))]
    assert losses[0] != pytest.approx(losses[2], rel=1e-4) and losses[1] == pytest.approx(losses[2], rel=1e-4)


def test_mmdets_voc_metric_scores_beside_ours(train, learnt):
    metric = 'val_evaluator = dict(type="mmdet.VOCMetric", eval_mode="area")'
    run = train(
        f"load_from = {str(learnt)!r}\ndata = dict(val_split='train')\n"
        f"optim_wrapper = dict(optimizer=dict(lr=0))\n{metric}"
    )
    # It adds a pixel to each side, which helps small boxes over the threshold.
    assert 0.3 < run.map50 <= run.metrics["metrics"]["pascal_voc/mAP"] + 0.01 < run.map50 + 0.3
    assert history(run)[-1]["pascal_voc/mAP"] == run.metrics["metrics"]["pascal_voc/mAP"]


def test_a_wholly_stock_data_set_and_pipeline(train, learnt, scenes, tmp_path):
    api.convert(scenes, to="coco", out=tmp_path / "coco", link=True)
    labels = next((tmp_path / "coco").rglob("*train*.json"))
    content = json.loads(labels.read_text().replace("Pedestrian", "Person"))
    content["categories"].sort(key=lambda each: each["name"] == "Car")  # mmdet numbers classes in this order
    labels.write_text(json.dumps(content))
    images = next((tmp_path / "coco").rglob("*.jpg")).parent
    run = train(f"""
load_from = {str(learnt)!r}
resize = dict(type="mmdet.Resize", scale=(128, 64), keep_ratio=True)
load, boxes = dict(type="LoadImageFromFile"), dict(type="mmdet.LoadAnnotations")
pack = dict(type="mmdet.PackDetInputs")
coco = dict(_delete_=True, type="mmdet.CocoDataset", ann_file={str(labels)!r},
            data_prefix=dict(img={str(images)!r}), metainfo=dict(classes=("Person", "Car")))
train_dataloader = dict(dataset=dict(coco, pipeline=[load, boxes, resize, pack]))
val_dataloader = dict(dataset=dict(coco, test_mode=True, pipeline=[load, resize, boxes, pack]))
val_evaluator = dict(type="mmdet.CocoMetric", ann_file={str(labels)!r})
optim_wrapper = dict(optimizer=dict(lr=0))
""")
    ours = api.test(run.checkpoint, data=scenes, split="train", protocol="coco", backend="torch")
    assert run.map50 == pytest.approx(ours.map50, abs=0.03) and run.map50 > 0.3


def test_a_variable_of_mmyolos_is_refused_only_if_nothing_uses_it(config):
    with pytest.raises(UserError, match="`max_epochs` has no effect"):
        resolve(config("max_epochs = 77"))
    assert (
        resolve(config("max_epochs = 77\ntrain_cfg = dict(max_epochs=max_epochs)")).cfg.train_cfg.max_epochs
        == 77
    )


def test_a_changed_copy_is_refused_and_not_overwritten(config):
    with pytest.raises(UserError, match="Set the top-level `data`"):
        resolve(config('val_dataloader = dict(dataset=dict(data=dict(root="other")))'))


def test_a_misspelt_base_gets_the_nearest(tmp_path):
    (tmp_path / "mine.py").write_text('_base_ = "mao_yolo::xcl/xcl_yolo_n_kiti.py"')
    with pytest.raises(UserError, match=r"Did you mean mao_yolo::xcl/xcl_yolo_n_kitti\.py"):
        resolve(tmp_path / "mine.py")


BLOCK = """
from mmyolo.registry import MODELS
from torch import nn

@MODELS.register_module()
class Doubling(nn.Module):
    def __init__(self, in_channels):
        super().__init__()

    def forward(self, x):
        return 2 * x
"""


def test_a_module_beside_the_config_is_found_from_anywhere_also_by_the_runs_config(config, tmp_path):
    (tmp_path / "beside.py").write_text(BLOCK)
    mine = config(
        'custom_imports = dict(imports=["beside"])\n'
        'model = dict(backbone=dict(final_attention=dict(type="Doubling")))'
    )
    name = "driver's {class}"

    words = "train", mine, "--work-dir", tmp_path / "run", "--class-map", f"Car={name}", f"{name}={name}"
    python("-m", "mao_yolo", *words, cwd=sys.prefix)
    program = f"""
import mao_yolo.register
from mmdet.apis import init_detector
model = init_detector({str(tmp_path / "run/config.py")!r}, {str(tmp_path / "run/last.pth")!r}, device="cpu")
print(type(model.backbone.stage4[3]).__name__, model.dataset_meta["classes"][1])
"""
    assert python("-c", program, cwd=sys.prefix).stdout.splitlines()[-1] == f"Doubling {name}"
