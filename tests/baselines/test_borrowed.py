"""The libraries' architectures, against the libraries."""

import copy

import pytest
import torch
from mmdet.models.necks import SSDNeck
from mmdet.models.task_modules.prior_generators import SSDAnchorGenerator
from mmengine import Config, ConfigDict, DefaultScope
from mmyolo.models import YOLOv6EfficientRep
from mmyolo.registry import MODELS

from baselines.building import OBJECTS, RIVALS, batch, narrow, total_loss
from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import Suppression
from mao_yolo.models.decoding import decode


def noisy(model, size_wh=(160, 96)):
    """The model with a head of random weights, and random maps for that head."""
    with torch.no_grad():
        for parameter in model.bbox_head.parameters():
            parameter.add_(torch.randn_like(parameter) * 0.03)
        return [torch.randn_like(x) for x in model.eval().extract_feat(torch.zeros(2, 3, *size_wh[::-1]))]


@pytest.mark.parametrize("name", ["ssd300_kitti", "yolov3_kitti", "yolov6_s_kitti", "yolov8_s_kitti"])
@torch.no_grad()
def test_detections_equal_the_librarys(name):
    model = narrow(name, classes=3)
    head, feats = model.bbox_head, noisy(model)
    cfg = ConfigDict(nms_pre=10**5, score_thr=0, min_bbox_size=-1, max_per_img=40, multi_label=True)
    cfg.nms = dict(type="nms", iou_threshold=0.5)
    metas = [dict(img_shape=(96, 160), ori_shape=(96, 160), scale_factor=(1, 1))] * 2
    head.bbox_coder.clip_border = False
    expected = head.predict_by_feat(*head(feats), batch_img_metas=metas, cfg=cfg, rescale=False)
    for boxes, scores, theirs in zip(*decode(head, feats), expected, strict=True):
        ours = Suppression(0, 0.5, max_per_img=40)(boxes.numpy(), scores.numpy())
        boxes, scores, labels = map(torch.from_numpy, ours)
        limits = torch.zeros(4), torch.tensor([160.0, 96, 160, 96])  # MMYOLO clips, and mmdet does not
        assert len(boxes) == 40
        torch.testing.assert_close(boxes.clamp(*limits), theirs.bboxes.clamp(*limits), atol=1e-3, rtol=0)
        torch.testing.assert_close(scores, theirs.scores)
        assert labels.tolist() == theirs.labels.tolist()


@pytest.mark.parametrize(
    ("name", "stock"),
    [
        ("yolov3_kitti", "mmdet::yolo/yolov3_d53_8xb8-ms-416-273e_coco.py"),
        ("yolov6_s_kitti", "mmyolo::yolov6/yolov6_s_syncbn_fast_8xb32-400e_coco.py"),
        ("yolov8_s_kitti", "mmyolo::yolov8/yolov8_s_syncbn_fast_8xb16-500e_coco.py"),
        ("ssd300_kitti", "mmdet::ssd/ssd300_coco.py"),
    ],
)
@pytest.mark.filterwarnings("ignore:torch.meshgrid", "ignore:.*amp.autocast")
@torch.no_grad()
def test_weights_and_losses_equal_the_stock_models(name, stock, tmp_path):
    """So the libraries' published checkpoints fit, and the configs state the same losses."""
    (tmp_path / "stock.py").write_text(f"_base_ = {stock!r}")
    with DefaultScope.overwrite_default_scope(stock.partition(":")[0]):
        theirs = MODELS.build(Config.fromfile(tmp_path / "stock.py").model)
    ours = narrow(name, classes=80, widen_factor=0.5 if "_s_" in name else 1)
    theirs.load_state_dict(ours.state_dict())
    data = ours.data_preprocessor(batch(size_wh=(300, 300) if "ssd" in name else (128, 96)), training=True)
    found, expected = (model.parse_losses(model(**data, mode="loss"))[1] for model in (ours, theirs))
    torch.testing.assert_close(dict(found), dict(expected), rtol=1e-4, atol=0)


@pytest.mark.parametrize("name", RIVALS)
@pytest.mark.parametrize(
    ("classes", "objects"), [(2, []), (1, OBJECTS[::2])], ids=["no objects", "one class"]
)
def test_every_parameter_gets_a_finite_gradient(name, classes, objects):
    model = narrow(name, classes)
    total_loss(model, batch(objects)).backward()
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())
    boxes, scores = model.eval()(torch.zeros(1, 3, 96, 128))
    assert boxes.isfinite().all() and scores.shape == (1, boxes.shape[1], classes)


@pytest.mark.parametrize("name", RIVALS)
@torch.no_grad()
def test_bfloat16_keeps_its_precision_far_from_the_origin(name):
    """At x = 4000 its steps are 16 pixels."""
    model = narrow(name)
    head, feats = model.bbox_head, noisy(model, (4096, 32))
    samples = model.data_preprocessor(batch([[1, 4001, 3, 4023, 29]], (4096, 32)), True)["data_samples"]
    twin = copy.deepcopy(head)  # MMYOLO's heads keep their grids
    boxes, loss = decode(head, feats)[0], model.parse_losses(head.train().loss(feats, samples))[0]
    with torch.autocast("cpu", torch.bfloat16):
        rough, scores = decode(twin, feats)
        rough_loss = model.parse_losses(twin.train().loss(feats, samples))[0]
    assert rough.dtype == scores.dtype == rough_loss.dtype == torch.float32
    assert (rough - boxes).abs().mean() < 0.5
    assert rough_loss.item() == pytest.approx(loss.item(), rel=0.02)


@pytest.mark.parametrize("name", RIVALS)
@pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning", "ignore:.*(jit.trace|is deprecated)")
@torch.no_grad()
def test_a_trace_follows_other_images(name):
    model = narrow(name)
    noisy(model)
    first, second = torch.rand(2, 1, 3, 96, 160)
    torch.testing.assert_close(torch.jit.trace(model, first, check_trace=False)(second), model(second))


@torch.no_grad()
def test_at_300_pixels_ssd_has_mmdets_layers_and_8732_default_boxes():
    model = narrow("ssd300_voc")
    taps = model.backbone(torch.randn(1, 3, 300, 300))
    feats = model.neck(taps)
    torch.testing.assert_close(feats, SSDNeck.forward(model.neck, taps))
    generator, sizes = model.bbox_head.prior_generator, [x.shape[2:] for x in feats]
    ratios = ([2], [2, 3], [2, 3], [2, 3], [2], [2])
    stock = SSDAnchorGenerator(model.strides, ratios, basesize_ratio_range=(0.2, 0.9), scale_major=False)
    ours, theirs = (torch.cat(each.grid_priors(sizes, device="cpu")) for each in (generator, stock))
    assert len(ours) == 8732
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("size_wh", [(640, 192), (192, 640), (1242, 375), (100, 33)])
def test_ssds_default_boxes_cover_any_canvas(size_wh):
    model = narrow("ssd300_voc").to("meta")
    sizes = [x.shape[2:] for x in model.extract_feat(torch.empty(1, 3, *size_wh[::-1], device="meta"))]
    generator, canvas = model.bbox_head.prior_generator, torch.tensor(size_wh)
    for priors in generator.grid_priors(sizes, device="cpu")[-2:]:
        centres = (priors[:, :2] + priors[:, 2:]) / 2
        assert ((centres > 0) & (centres < canvas)).all()
        assert ((centres.mean(0) - canvas / 2).abs() < 4 + canvas / 100).all()
    assert all(flags.all() for flags in generator.valid_flags(sizes, size_wh[::-1], "cpu"))


def test_yolov6s_backbone_equals_mmyolos_on_odd_sides():
    ours, theirs = narrow("yolov6_s_voc").backbone, YOLOv6EfficientRep(widen_factor=0.125, deepen_factor=0.33)
    theirs.load_state_dict(ours.state_dict())
    x = torch.randn(2, 3, 67, 98)
    torch.testing.assert_close(ours(x), theirs(x), atol=1e-3, rtol=1e-3)


def test_yolov6_says_why_a_canvas_is_too_small():
    with pytest.raises(UserError, match="128x64 canvas has only 8"):
        total_loss(narrow("yolov6_s_voc"), batch(OBJECTS[:1], (128, 64)))


def test_yolov3s_batch_statistics_learn():
    assert all(module.training for module in narrow("yolov3_voc").train().modules())
