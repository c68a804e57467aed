import os
import sys
from dataclasses import replace
from types import ModuleType

import numpy as np
import pytest
import torch
from mmengine import Config, DefaultScope
from mmengine.logging import HistoryBuffer

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import Letterbox
from mao_yolo.engine.config import find_config, load_config
from mao_yolo.models import build_detector
from mao_yolo.models.weights.predictors import match_classes
from mao_yolo.models.weights.reading import Weights, read_weights
from mao_yolo.models.weights.transfer import Transfer, transfer

CLASSES = ("Person", "Car")
P2 = {"model.backbone.out_indices": (1, 2, 3, 4)}
NARROW_P2 = P2 | {"model.neck.reduce": (512, 256, 128), "model.neck.top_down": (512, 256, 128)}


def started(name, weights, overrides=None, classes=CLASSES):
    torch.manual_seed(0)
    cfg = load_config(find_config(name), {"model.num_classes": len(classes), **(overrides or {})})
    model = build_detector(cfg.model)
    model.init_weights()
    return model, transfer(weights, model, classes)


@pytest.fixture(scope="module")
def coco(real_data):
    return read_weights(real_data / "weights/yolov5n.pt")


@pytest.fixture(scope="module")
def frames(real_data):
    paths = sorted((real_data / "kitti/training/image_2").iterdir())[:3]
    return torch.from_numpy(np.stack([Letterbox((320, 96)).draw(read_image(path)) for path in paths]))


@torch.no_grad()
def coarse_features(model, frames):
    """The three pretrained levels, as validation and as training see them."""
    inputs = model.data_preprocessor.normalise(frames)
    return [x for training in (False, True) for x in model.train(training).extract_feat(inputs)[-3:]]


def test_ultralytics_weights_find_real_cars_without_its_code(coco, real_data):
    from mao_yolo.core.boxes import iou
    from mao_yolo.data import open_dataset

    model, loaded = started("yolov5_n_kitti", coco)
    assert loaded.shares == {"backbone": 1, "neck": 1, "head": 1}
    mapping, overlaps = Letterbox((640, 192)), []
    for frame in open_dataset(real_data / "kitti").split("train").annotations[:60:6]:
        canvas = torch.from_numpy(mapping.draw(read_image(frame.image)))[None]
        with torch.no_grad():
            found = model.eval().test_step({"canvases": canvas})[0].pred_instances
        cars = mapping.place(frame.size_wh).to_image(
            found.bboxes[(found.labels == 1) & (found.scores > 0.6)].numpy()
        )
        overlaps += [iou(car, frame.boxes[frame.labels == 1]).max(initial=0) for car in cars]
    assert len(overlaps) >= 5
    assert np.median(overlaps) > 0.75


@pytest.mark.parametrize(
    ("name", "overrides", "most"),
    [
        ("yolov5_n_kitti", NARROW_P2, 1e-5),
        ("xcl_yolo_n_kitti", {"model.backbone.attention": None}, 0.05),
        ("xcl_yolo_n_kitti", {}, 0.07),
        ("yolov5_n_kitti", NARROW_P2 | {"model.neck.bottom_up": (1024, 512, 256)}, 0.5),
        ("yolov5_n_kitti", {"model.backbone.attention": dict(type="CrissCrossBlock")}, 0.005),
        ("yolov5_n_kitti", {"model.backbone.attention": dict(type="ShuffleAttentionBlock")}, 0.03),
        ("yolov5_n_kitti", {"model.backbone.attention": dict(type="MSCAMBlock")}, 0.03),
        ("yolov5_n_kitti", {"model.backbone.attention": dict(type="ECABlock")}, 0.6),
        ("yolov5_n_kitti", {"model.neck.attention": dict(type="SEBlock")}, 0.03),
        ("yolov5_n_kitti", {"model.backbone.final_attention": dict(type="SEBlock")}, 0.03),
    ],
)
def test_new_blocks_leave_the_pretrained_features_nearly_as_they_were(coco, frames, name, overrides, most):
    before = coarse_features(started("yolov5_n_kitti", coco)[0], frames)
    after = coarse_features(started(name, coco, overrides)[0], frames)
    assert max((new - old).norm() / old.norm() for new, old in zip(after, before, strict=True)) < most


def test_two_levels_are_the_finer_ones_with_their_own_predictors(coco, frames):
    three = started("yolov5_n_kitti", coco)[0].eval()
    two, loaded = started("yolov5_n_kitti", coco, {"model.neck.levels": 2})
    inputs = three.data_preprocessor.normalise(frames)
    assert set(loaded.shares.values()) == {1}
    finer = 3 * (40 * 12 + 20 * 6)
    torch.testing.assert_close(two.eval()(inputs)[1], three(inputs)[1][:, :finer])
    with pytest.raises(UserError, match="not 3 of 4"):  # they would be taken for strides 8 to 32
        started("xcl_yolo_n_kitti", coco, {"model.neck.levels": 3})


def test_a_network_without_the_last_stage_is_the_whole_one_with_that_stage_silent(coco, frames):
    whole = started("yolov5_n_kitti", coco)[0].eval()
    shallow, loaded = started("yolov5_n_kitti", coco, {"model.backbone.last_stage": False})
    assert set(loaded.shares.values()) == {1} and shallow.strides == [8, 16]
    assert not any(key.startswith(("backbone.stage4", "neck.reduce.0")) for key in shallow.state_dict())
    inputs = whole.data_preprocessor.normalise(frames)
    expected = shallow.eval().extract_feat(inputs)
    whole.neck.reduce["0"].register_forward_hook(lambda *call: call[-1] * 0)
    torch.testing.assert_close(whole.extract_feat(inputs)[:2], expected, atol=1e-4, rtol=1e-4)

    for overrides in ({}, {"model.backbone.last_stage": False}):  # and it can be built on, in either form
        again = started("yolov5_n_kitti", replace(coco, tensors=shallow.state_dict()), overrides)[0].eval()
        torch.testing.assert_close(again.extract_feat(inputs)[:2], expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("order", [1, -1])
def test_the_image_reaches_every_level_between_a_shallow_network_and_maos(coco, frames, order):
    pair = ("yolov5_n_kitti", {"model.backbone.last_stage": False}), ("mao_yolov5_n_voc", {})
    weights = coco
    for name, overrides in pair[::order]:
        model = started(name, weights, overrides)[0].eval()
        weights = replace(coco, tensors=model.state_dict())
    for level in model.extract_feat(model.data_preprocessor.normalise(frames)):
        assert (level[0] - level[1]).abs().max() > 0.01


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"model.neck.levels": 3}, "not 3 of 2.*last_stage=True"),
        ({"model.backbone.final_attention": dict(type="SEBlock")}, "last_stage=True"),
        (NARROW_P2, "needs 2 widths.*last_stage=True"),
    ],
)
def test_what_needs_the_last_stage_is_refused_without_it(overrides, message):
    cfg = load_config(find_config("yolov5_n_kitti"), {"model.backbone.last_stage": False, **overrides})
    with pytest.raises(UserError, match=message):
        build_detector(cfg.model)


def test_the_notes_say_what_was_loaded_and_name_a_missing_last_stage(coco):
    without = {"model.backbone.last_stage": False}
    model, loaded = started("yolov5_n_kitti", coco, without)
    shares = "backbone 100.0%, neck 100.0%, head 100.0%"
    assert loaded.notes == [f"Loaded from {coco.source}: {shares}. Classes known to it: Person, Car."]
    assert not model.backbone.has_last_stage
    source = Weights("ours", model.state_dict(), CLASSES)
    assert len(started("yolov5_n_kitti", source, without)[1].notes) == 1
    assert "no stage at stride 32" in started("yolov5_n_kitti", source)[1].notes[1]
    assert Transfer({}, (), ()).notes == ["Starting from random weights."]


def test_a_sources_anchors_are_not_taken():
    cfg = load_config(find_config("yolov5_n_kitti"), {"model.num_classes": 2})
    source = build_detector(cfg.model).state_dict()
    source["bbox_head.anchors"] *= 2
    model = started("yolov5_n_kitti", Weights("ours", source, CLASSES))[0]
    assert model.bbox_head.anchors[0].tolist() == [[10, 13], [16, 30], [33, 23]]


def test_context_fusion_starts_without_effect(coco, frames):
    plain = started("yolov5_n_kitti", coco)[0].eval()
    fused = started("yolov5_n_kitti", coco, {"model.neck.fusion": dict(type="ContextFusion")})[0].eval()
    inputs = plain.data_preprocessor.normalise(frames)
    torch.testing.assert_close(fused(inputs), plain(inputs), atol=1e-3, rtol=1e-4)


def test_predictor_rows_follow_class_names_and_levels(coco):
    model, loaded = started("xcl_yolo_n_kitti", coco, classes=("Car", "platelet", "aeroplane"))
    assert loaded.classes == ("Car", "aeroplane")
    ours = model.bbox_head.head_module.convs_pred[3].bias.view(3, 8)
    theirs = coco.tensors["bbox_head.head_module.convs_pred.2.bias"].float().view(3, 85)
    assert ours[:, [0, 1, 2, 3, 4, 5, 7]].tolist() == theirs[:, [0, 1, 2, 3, 4, 5 + 2, 5 + 4]].tolist()


def test_class_names_match_across_spellings():
    known = ["person", "dining table", "tv", "Person"]
    assert match_classes(["tvmonitor", "diningtable", "Cyclist", "person"], known) == {0: 2, 1: 1, 3: 0}


@pytest.mark.parametrize("name", ["xcl_yolo_n_kitti", "mao_yolov5_n_voc"])
def test_our_own_weights_load_unchanged(name):
    source = build_detector(load_config(find_config(name), {"model.num_classes": 2}).model).state_dict()
    model, loaded = started(name, Weights("ours", source, CLASSES))
    torch.testing.assert_close(model.state_dict(), source, atol=0, rtol=0)
    assert set(loaded.shares.values()) == {1}


def test_an_mmyolo_checkpoint_gives_the_same_features(tmp_path):
    from mmyolo.registry import MODELS

    (tmp_path / "stock.py").write_text(
        '_base_ = "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"'
    )
    cfg = Config.fromfile(tmp_path / "stock.py")
    with DefaultScope.overwrite_default_scope("mmyolo"):
        stock = MODELS.build(cfg.model)
    extras = {"meta": {"cfg": cfg.model}, "message_hub": {"log_scalars": {"loss": HistoryBuffer([1.0], [1])}}}
    torch.save({"state_dict": stock.state_dict(), **extras}, tmp_path / "stock.pth")
    model, loaded = started("yolov5_n_kitti", read_weights(tmp_path / "stock.pth"))
    inputs = torch.rand(2, 3, 64, 96)
    torch.testing.assert_close(model.extract_feat(inputs), stock.extract_feat(inputs), atol=2e-3, rtol=1e-3)
    assert loaded.classes == CLASSES


def test_weights_of_another_width_are_refused(coco):
    with pytest.raises(UserError, match="another architecture or width"):
        started("yolov5_s_kitti", coco)


@pytest.mark.parametrize("zipped", [True, False])
def test_a_pickle_is_never_run(tmp_path, monkeypatch, zipped):
    class Folder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    absent = ModuleType("absent")
    absent.Thing = type("Thing", (), {"__module__": "absent"})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "absent", absent)
        content = {"state_dict": {"w": torch.ones(2)}, "extras": [Folder(), absent.Thing()]}
        torch.save(content, tmp_path / "w.pt", _use_new_zipfile_serialization=zipped)
    assert read_weights(tmp_path / "w.pt").tensors["w"].tolist() == [1, 1]
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99])
def test_a_cut_off_file_is_named(tmp_path, share):
    path = tmp_path / "w.pt"
    torch.save({"state_dict": {"w": torch.ones(9999)}}, path)
    os.truncate(path, int(path.stat().st_size * share))
    with pytest.raises(UserError, match=r"w\.pt.*cut off"):
        read_weights(path)
