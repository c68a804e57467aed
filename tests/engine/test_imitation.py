import copy
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from torch.nn.functional import interpolate

from mao_yolo import api
from mao_yolo.core.boxes import iou
from mao_yolo.data.synthetic import scene
from mao_yolo.engine.checkpoint import FORMAT, Checkpoint
from mao_yolo.engine.config import load_config
from mao_yolo.engine.config import plain as plain_config
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.samples import samples_of, training_set
from mao_yolo.engine.start import imitate_pretrained, score_start
from mao_yolo.models import build_detector
from mao_yolo.models.weights.imitation import changed_layers, imitate
from mao_yolo.models.weights.reading import Weights, read_weights
from mao_yolo.models.weights.transfer import transfer


@pytest.fixture(scope="module")
def coco(real_data):
    return read_weights(real_data / "weights/yolov5n.pt")


@pytest.fixture(scope="module")
def road(real_data):
    """A config and its data set, which give 15 images to imitate on."""
    overrides = {"data.root": str(real_data / "kitti"), "size": (320, 96), "augment.mosaic": 0}
    cfg = resolve("yolov5_n", overrides | {"train_cfg.max_epochs": 3, "data.preset": "kitti"}).cfg
    return cfg, training_set(cfg)


def started(name, weights, overrides=None):
    torch.manual_seed(0)
    model = build_detector(load_config(name, {"model.num_classes": 2, **(overrides or {})}).model)
    model.init_weights()
    transfer(weights, model, ("Person", "Car"))
    return model.eval()


@pytest.fixture(scope="module")
def unseen(coco, road):
    """Inputs that no fit has seen, and the plain network."""
    cfg, dataset = road
    canvases = np.stack([each.image for each in samples_of(dataset, cfg, 28, 0)[20:]])
    plain = started("yolov5_n", coco)
    return plain.data_preprocessor.normalise(torch.from_numpy(canvases)), plain


def error(found, wanted):
    return float((found[:, : wanted.shape[1]] - wanted).square().mean() / wanted.var())


@torch.no_grad()
def test_a_spoilt_layer_is_found_and_solved_again(unseen):
    inputs, plain = unseen
    model = copy.deepcopy(plain)
    model.neck.reduce["1"].conv.weight.mul_(-1)
    layers = changed_layers(model, plain, inputs[:1])
    assert next(iter(layers.items())) == ("neck.reduce.1", ("neck.reduce.1", 1))
    assert error(model.extract_feat(inputs[6:])[0], plain.extract_feat(inputs[6:])[0]) > 0.3
    imitate(model, plain, layers, inputs[:6], [torch.zeros(0, 4)] * 6)
    assert error(model.extract_feat(inputs[6:])[0], plain.extract_feat(inputs[6:])[0]) < 0.05


@pytest.mark.parametrize(
    "overrides", [{}, {"model.neck.levels": 2}, {"model.backbone.attention.type": "CBAMBlock"}]
)
def test_a_network_that_computes_the_same_is_left_alone(coco, road, overrides):
    assert imitate_pretrained(started("yolov5_n", coco, overrides), coco, *road) == []


@pytest.mark.parametrize(("activation", "is_teacher"), [(None, True), ({"type": "ReLU"}, False)])
def test_only_a_checkpoint_with_the_usual_layers_teaches(coco, road, tmp_path, activation, is_teacher):
    """Another activation leaves no trace in the tensors."""
    changes = {"model.backbone.act_cfg": activation} if activation else {}
    content = {"format": FORMAT, "model": plain_config(load_config("yolov5_n", changes).model)}
    torch.save(content | {"state_dict": started("yolov5_n", coco).state_dict()}, tmp_path / "own.pth")
    own = read_weights(tmp_path / "own.pth")
    model = started("yolov5_n", coco, {"model.backbone.act_cfg": {"type": "ReLU"}})
    assert bool(imitate_pretrained(model, own, *road)) == is_teacher


def test_a_network_that_has_learnt_nothing_is_no_teacher(road):
    plain = build_detector(load_config("yolov5_n", {"model.num_classes": 2}).model)
    weights = Weights("random", plain.state_dict(), ("Person", "Car"))
    assert imitate_pretrained(started("mao_yolov5_n", weights), weights, *road) == []


def test_weights_of_a_changed_network_are_no_teacher(coco, road):
    model = started("mao_yolov5_n", coco)
    assert imitate_pretrained(model, Weights("own", model.state_dict(), ()), *road) == []


def test_a_deeper_network_imitates_behind_a_stock_preprocessor(coco, road):
    stock = {"type": "mmdet.DetDataPreprocessor", "mean": [0] * 3, "std": [255] * 3, "bgr_to_rgb": True}
    model = started("yolov5_n", coco, {"model.deepen_factor": 0.67, "model.data_preprocessor": stock})
    assert imitate_pretrained(model, coco, *road)[0] == "backbone.stage1.1.final_conv"


def test_a_start_scores_only_if_it_knows_the_classes(coco, road):
    assert score_start(started("yolov5_n", coco), *road) > 0.2
    renamed = replace(coco, classes=("car", "bicycle", "person", *coco.classes[3:]))
    assert score_start(started("yolov5_n", renamed), *road) < 0.1


@torch.no_grad()
def test_mao_finds_the_pretrained_networks_cars_before_any_training(coco, road, unseen):
    inputs, plain = unseen

    def share_found(model):
        sure, weak = plain.candidates(inputs, 0.4), model.candidates(inputs, 0.05)
        pairs = zip(sure, weak, strict=True)
        best = [iou(plain.suppression(*a)[0][:, None], b[0]).max(1, initial=0) for a, b in pairs]
        return np.mean(np.concatenate(best) > 0.5)

    model = started("mao_yolov5_n", coco)
    assert share_found(model) < 0.4
    layers = imitate_pretrained(model, coco, *road)
    assert layers[0] == "backbone.stage4.0"
    assert share_found(model) > 0.7
    assert share_found(model.train()) > 0.7  # as in a recipe that uses each batch's statistics


@torch.no_grad()
def test_a_fourth_level_imitates_the_third_on_larger_images_and_spares_the_others(coco, road, unseen):
    inputs, plain = unseen
    model, wanted = (
        started("xcl_yolo_n", coco),
        plain.extract_feat(interpolate(inputs, None, 2, "bilinear"))[0],
    )
    before = model.extract_feat(inputs)
    imitate_pretrained(model, coco, *road)
    after = model.extract_feat(inputs)
    assert error(after[0], wanted) < 0.7 < error(before[0], wanted)
    assert all(error(*pair) < 1e-6 for pair in zip(after[1:], before[1:], strict=True))
    finest, third = model.bbox_head.head_module.convs_pred[0], plain.bbox_head.head_module.convs_pred[0]
    assert torch.equal(finest.weight, third.weight)


@pytest.mark.parametrize("is_on", [True, False])
def test_a_run_imitates_unless_told_not_to(real_data, tmp_path, is_on):
    rng = np.random.default_rng(0)
    (data := tmp_path / "data").mkdir()
    for number in range(10):
        cv2.imwrite(str(data / f"{number}.png"), scene((64, 64), rng)[0])
        (data / f"{number}.txt").write_text("0 0.5 0.5 0.3 0.3\n")
    options = {"default_hooks.pretrained.imitate": is_on, "optim_wrapper.optimizer.lr": 1e-9}
    start = real_data / "weights/yolov5n.pt"
    settings = dict(size=(64, 64), epochs=1, pretrained=start, report=False, cfg_options=options)
    run = api.train("mao_yolov5_n", data=data, work_dir=tmp_path / "run", **settings)
    key = "backbone.stage4.0.conv.weight"
    kept = torch.allclose(
        Checkpoint.load(run.checkpoint).state_dict[key], read_weights(start).tensors[key].float(), atol=1e-5
    )
    assert kept != is_on == any("changed layers" in note for note in run.notes)
