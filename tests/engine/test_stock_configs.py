"""MMYOLO's and MMDetection's own configs through our commands."""

import copy
import json
from unittest.mock import MagicMock

import numpy as np
import pytest
import torch
from mmengine.runner import Runner
from mmyolo.registry import DATASETS, HOOKS

from mao_yolo import Detector, api
from mao_yolo.core.errors import UserError
from mao_yolo.engine.config import build_model, load_config, parts
from mao_yolo.engine.resolve import resolve

RTMDET = "mmyolo::rtmdet/rtmdet_tiny_syncbn_fast_8xb32-300e_coco.py"
YOLOV5 = "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"
YOLOX = "mmdet::yolox/yolox_nano_8xb8-300e_coco.py"
NO_WORKERS = {f"{name}_dataloader.num_workers": 0 for name in ("train", "val", "test")}


def history(folder):
    return json.loads((folder / "history.json").read_text())["epochs"]


def test_rtmdet_trains_and_tests_on_bccd(real_data, cli, tmp_path):
    options = [f"{key}={value}" for key, value in NO_WORKERS.items()]
    flags = "--data", real_data / "bccd", "--pretrained=none", "--epochs=4", "--size=96", "--batch-size=8"
    trained = cli("train", RTMDET, *flags, "--work-dir", tmp_path, "--cfg-options", *options)
    assert list(trained["per_class"]) == ["Platelets", "RBC", "WBC"] and trained["mAP50"] > 0.02
    tested = cli("test", RTMDET, tmp_path / "last.pth", "--split=val", "--out", tmp_path / "test")
    assert tested["per_class"] == pytest.approx(trained["per_class"], abs=2e-3)
    assert (tested["canvas"], (tmp_path / "report.html").is_file()) == ([96, 96], True)


def test_stock_yolov5_trains_with_our_backbone_attention_loss_and_hooks(scenes, tmp_path):
    (tmp_path / "mine.py").write_text(f"""
_base_ = "{YOLOV5}"
model = dict(
    backbone=dict(type="CSPBackbone", attention=dict(type="CBAMBlock"),
                  final_attention=dict(type="SEBlock")),
    bbox_head=dict(type="YOLOv5BoxLossHead", loss_bbox=dict(iou_mode="mpdiou")),
)
schedule = dict(_delete_=True, type="ScheduleHook", decay="steps", milestones=[0.5])
default_hooks = dict(param_scheduler=schedule)
custom_hooks = [dict(type="AverageWeightsHook"), dict(type="FreezeBackboneHook", share=1, stages=1)]
""")
    settings = dict(data=scenes, size=96, batch_size=4, cfg_options=NO_WORKERS, report=False)
    first = api.train(tmp_path / "mine.py", epochs=1, work_dir=tmp_path / "first", **settings)
    run = api.train(
        tmp_path / "mine.py", epochs=2, work_dir=tmp_path / "run", pretrained=first.checkpoint, **settings
    )
    assert [row["lr"] for row in history(run.work_dir)] == pytest.approx([0.01, 0.001])
    before, after = (torch.load(each.checkpoint)["state_dict"] for each in (first, run))
    moved = {key for key in before if not torch.equal(before[key], after[key])}
    assert {"backbone.stage3.1.blocks.0.attention.spatial.bias", "backbone.stage4.3.mlp.2.weight"} <= moved
    assert not [key for key in moved if key.startswith(("backbone.stem.", "backbone.stage1."))]


@pytest.fixture(scope="module")
def coco(scenes, tmp_path_factory):
    """The scenes, laid out as the COCO that stock configs expect in `data/coco`."""
    root = tmp_path_factory.mktemp("own")
    from mmdet.datasets import CocoDataset

    names = {"Pedestrian": "person", "Car": "car"}
    api.convert(scenes, to="coco", out=root / "converted", class_map=names)
    (root / "data/coco/annotations").mkdir(parents=True)
    for split in ("train", "val"):
        labels = json.loads(next((root / "converted").rglob(f"*{split}*.json")).read_text())
        others = [name for name in CocoDataset.METAINFO["classes"] if name not in names.values()]
        labels["categories"] += [{"id": 100 + i, "name": name} for i, name in enumerate(others)]
        (root / f"data/coco/annotations/instances_{split}2017.json").write_text(json.dumps(labels))
        (root / f"data/coco/{split}2017").symlink_to(next((root / "converted").rglob("*.jpg")).parent)
    return root


@pytest.mark.parametrize("config", [YOLOV5, YOLOX])
def test_an_unchanged_config_trains_and_tests_on_its_own_data(
    config, coco, cli, cli_error, tmp_path, monkeypatch
):
    monkeypatch.chdir(coco)
    options = (
        "--cfg-options",
        *(f"{key}={value}" for key, value in NO_WORKERS.items()),
        "model.test_cfg.score_thr=0",
    )
    trained = cli(
        "train", config, "--epochs=2", "--size=96", "--batch-size=4", "--work-dir", tmp_path, *options
    )
    assert trained["mAP50"] == trained["metrics"]["coco/bbox_mAP_50"] and len(history(tmp_path)) == 2
    assert cli("test", config, tmp_path / "last.pth", *options)["coco/bbox_mAP_50"] == trained["mAP50"]
    assert Detector(tmp_path / "last.pth", config=config).card.classes[:3] == ("person", "bicycle", "car")
    assert "is not one of rtmdet_tiny" in cli_error("test", RTMDET, tmp_path / "last.pth")
    alone = cli_error("test", tmp_path / "last.pth")  # MMYOLO's YOLOv5 for COCO's classes is a ready model
    assert ("Add --data" if config == YOLOV5 else "runs with its config") in alone


def test_epochs_size_and_classes_reach_every_part_of_a_stock_config(scenes):
    overrides = {
        "data.root": scenes,
        "train_cfg.max_epochs": 30,
        "size": (320, 320),
        "train_dataloader.batch_size": 2,
    }
    cfg = resolve(RTMDET, overrides | {"pretrained": "none"}).cfg
    warmup, cosine = cfg.param_scheduler
    assert (warmup.end, cosine.begin, cosine.end, cosine.T_max) == (30 * 6 // 8, 15, 30, 15)
    assert (cfg.custom_hooks[1].switch_epoch, cfg.train_cfg.dynamic_intervals) == (28, [(28, 1)])
    (resize,), (crop, _) = (
        parts(cfg.train_dataloader, "RandomResize"),
        parts([cfg.train_dataloader, cfg.custom_hooks], "RandomCrop"),
    )
    assert (resize.scale, crop.crop_size) == ((640, 640), (320, 320))
    assert cfg.model.bbox_head.head_module.num_classes == cfg.model.train_cfg.assigner.num_classes == 2
    assert cfg.model.backbone.init_cfg is None
    assert resolve(YOLOV5, overrides).cfg.model.bbox_head.loss_cls.loss_weight == pytest.approx(0.5 * 2 / 80)


def test_a_model_that_needs_a_compiled_mmcv_is_named(scenes, tmp_path):
    settings = dict(
        data=scenes,
        size=96,
        epochs=1,
        pretrained="none",
        cfg_options=NO_WORKERS | {"model.backbone.depth": 50},
    )
    with pytest.raises(
        UserError, match=r"faster-rcnn_r50_fpn_1x_coco \(FasterRCNN\).*roi_align_forward.*compiled mmcv"
    ):
        api.train("mmdet::faster_rcnn/faster-rcnn_r50_fpn_1x_coco.py", work_dir=tmp_path, **settings)


def test_a_stock_config_is_a_row_of_a_study(scenes, tmp_path):
    settings = dict(
        data=scenes, size=96, epochs=1, batch_size=4, pretrained="none", seeds=1, cfg_options=NO_WORKERS
    )
    settings |= dict(runs=tmp_path / "runs", work_dir=tmp_path / "study", scale="n")
    assert all(run.seconds > 0 for run in api.study(["yolov5_n", RTMDET], dry_run=True, **settings).runs)
    study = api.study(["yolov5_n", RTMDET], **settings)
    ours, stock = study.results["rows"]
    assert not study.failed and list(stock["per_class"]) == list(ours["per_class"]) == ["Person", "Car"]
    assert (stock["mapping"], stock["speed"]["backend"], round(stock["parameters"] / 1e6, 1)) == (
        "stock",
        "torch",
        4.9,
    )


def test_our_flags_outrank_what_a_stock_config_says(scenes):
    cfg = load_config(YOLOV5)
    cfg.optim_wrapper.update(type="AmpOptimWrapper", loss_scale="dynamic")
    cfg.pretrained = "https://127.0.0.1/backbone.pth"
    cfg.model.backbone.init_cfg = dict(type="Pretrained", checkpoint=cfg.pretrained)
    flags = {"data.root": scenes, "train_cfg.max_epochs": 4, "precision": "float32", "load_from": "mine.pth"}
    cfg = resolve(cfg, flags).cfg
    assert (cfg.optim_wrapper.type, "loss_scale" in cfg.optim_wrapper) == ("OptimWrapper", False)
    assert (cfg.load_from, cfg.model.backbone.init_cfg.type) == ("mine.pth", "Pretrained")
    assert cfg.default_hooks.param_scheduler.warmup_epochs == 4 / 8


def test_a_size_is_refused_where_the_anchors_are_made_for_another(scenes):
    with pytest.raises(UserError, match="input_size"):
        resolve("mmdet::ssd/ssd300_coco.py", {"data.root": scenes, "size": (160, 160)})


def test_a_stock_model_has_the_same_box_cap_in_training_and_testing(scenes, tmp_path):
    config = "mmdet::fcos/fcos_r18_fpn_gn-head-center-normbbox-centeronreg-giou_8xb8-amp-lsj-200e_coco.py"
    cfg = load_config(config, {"model.test_cfg.score_thr": 0, "model.test_cfg.nms.iou_threshold": 1})
    assert cfg.model.test_cfg.max_per_img == 100
    assert resolve(cfg, {"data.root": scenes}).cfg.model.test_cfg.max_per_img == 300
    torch.manual_seed(0)
    tensors = build_model(cfg).state_dict()
    tensors["bbox_head.conv_reg.bias"].fill_(20)  # so that no box is empty
    torch.save({"state_dict": tensors, "meta": {"CLASSES": range(80)}}, tmp_path / "a.pth")
    detector = Detector(tmp_path / "a.pth", config=cfg, size=64, score=0, max_boxes=150)
    assert detector.card.suppression.max_per_img == 300
    assert len(detector(np.zeros((64, 64, 3), np.uint8))) == 150


def test_cached_mosaic_does_not_copy_the_data_set(scenes):
    dataset = DATASETS.build(dict(type="LabelledDataset", data=dict(root=scenes)))
    assert copy.deepcopy({"dataset": dataset})["dataset"] is dataset


@pytest.mark.parametrize(("resumed_at", "switched_at"), [(0, 4), (4, 4), (7, 7)])
def test_yolox_ends_its_mosaic_in_a_resumed_run_too(resumed_at, switched_at, monkeypatch):
    monkeypatch.setattr(Runner, "build_dataloader", lambda cfg: "plain")
    hook = HOOKS.build(dict(type="mmyolo.YOLOXModeSwitchHook", num_last_epochs=5))
    runner = MagicMock(epoch=resumed_at, max_epochs=10, cfg=load_config(YOLOV5))
    hook.before_train(runner)
    while runner.train_loop.dataloader != "plain" and runner.epoch < 10:
        hook.before_train_epoch(runner)
        runner.epoch += 1
    assert runner.epoch - 1 == switched_at
