import math

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from baselines.building import batch, narrow
from mao_yolo.core.errors import UserError
from mao_yolo.models.heads import YOLOv4Head
from mao_yolo.models.preprocessor import CanvasPreprocessor
from mao_yolo.models.weights.reading import read_weights
from mao_yolo.models.weights.transfer import transfer

GRIDS_WH = torch.tensor([(16, 12), (8, 6), (4, 3)])


def run_on(logits, objects=None, **options):
    """The head's decoding, or its losses, on a 128x96 canvas where these are the predictors' outputs."""
    head = YOLOv4Head(2, (21, 21, 21), (8, 16, 32), **options)
    head.convs_bridge = head.convs_pred = torch.nn.ModuleList([torch.nn.Identity()] * 3)
    maps = [level.flatten(1, 2) for level in logits]
    if objects is None:
        return head.decode(maps)
    return head.loss(maps, CanvasPreprocessor()(batch(objects), training=True)["data_samples"])


@pytest.fixture
def logits():
    """For each level: image, anchor, value, row, column."""
    return [torch.zeros(2, 3, 7, height, width) for width, height in GRIDS_WH.tolist()]


@pytest.mark.parametrize(
    ("level", "before", "centre", "size"),
    [
        (0, 0, (30.4, 17.6), (38, 18)),
        (1, 576, (60.4, 35.6), (152, 27.5)),
        (2, 720, (120.4, 71.6), (384, 121.5)),
    ],
)
def test_decoding_by_hand(logits, level, before, centre, size):
    three, two = math.log(3), math.log(2)  # sigmoids of 3/4 and 1/4; twice and half the anchor
    logits[level][0, 1, :, 2, 3] = torch.tensor([three, -three, two, -two, three, 0, -three])
    boxes, scores = run_on(logits)
    at = before + (2 * GRIDS_WH[level, 0] + 3) * 3 + 1
    assert ((boxes[0, at, :2] + boxes[0, at, 2:]) / 2).tolist() == pytest.approx(centre)
    assert (boxes[0, at, 2:] - boxes[0, at, :2]).tolist() == pytest.approx(size)
    assert scores[0, at].tolist() == pytest.approx([3 / 8, 3 / 16])


def test_assignment_by_hand():
    # Shape IoUs of 20x30 with the first four anchors are 0.32, 0.80, 0.48 and 0.22; 2x2 reaches 0.02.
    boxes = torch.tensor([[40.0, 20, 60, 50], [126, 94, 128, 96]])
    index, candidate = YOLOv4Head(2, (1, 1, 1), (8, 16, 32)).assign(boxes, GRIDS_WH)
    fine, middle = (4 * 16 + 6) * 3, 576 + (2 * 8 + 3) * 3
    assert index.tolist() == [0, 0, 0, 0, 1]
    assert candidate.tolist() == [fine, fine + 1, fine + 2, middle, 573]


def test_losses_by_hand(logits):
    # The object is exactly anchor 19x36 in its cell. That anchor's boxes one cell up and down overlap it by
    # 28/44, and one cell to the side by 11/27.
    objects, best_only = [[1, 42.5, 18, 61.5, 54]], {"match_iou": 1}
    losses = run_on(logits, objects, **best_only)
    assert losses["loss_bbox"] == pytest.approx(0, abs=1e-6)
    assert losses["loss_cls"] == pytest.approx(2 * math.log(2))
    assert losses["loss_obj"] == pytest.approx(2 * 756 * math.log(2))
    ignoring = run_on(logits, objects, ignore_iou=0.6, **best_only)
    assert ignoring["loss_obj"] == pytest.approx((2 * 756 - 2) * math.log(2))
    assert run_on(logits, objects * 2, **best_only)["loss_cls"] == pytest.approx(2 * math.log(2))


@pytest.mark.parametrize("max_delta", [5, 0.08])
def test_the_box_gradient_is_darknets(logits, max_delta):
    # A 12x16 box in the middle of a 15x20 object: IoU = wh / 300, so its slopes are h / 300 and w / 300.
    logits[0].requires_grad_()
    options = {"match_iou": 1, "max_delta": max_delta}
    loss = run_on(logits, [[0, 44.5, 26, 59.5, 46]], **options)["loss_bbox"]
    loss.backward()
    slopes = [0, 0, -0.07 * 128 * 16 / 300, -0.07 * 96 * 12 / 300]
    assert loss.item() == pytest.approx(0.07 * (1 - 0.64))
    assert logits[0].grad[0, 0, :4, 4, 6].tolist() == pytest.approx(np.maximum(slopes, -max_delta), abs=1e-5)


def darknet_layers():
    """yolov4.cfg in short: convolutions are (filters, size, stride), and routes keep its own numbers."""

    def five(width):
        return [(width, 1, 1), (2 * width, 3, 1)] * 2 + [(width, 1, 1)]

    def head(width):
        return [(2 * width, 3, 1), (255, 1, 1), ("yolo",)]

    layers = [(32, 3, 1)]
    for width, blocks, back in ((64, 1, -7), (128, 2, -10), (256, 8, -28), (512, 8, -28), (1024, 4, -16)):
        branch = max(width // 2, 64)
        layers += [(width, 3, 2), (branch, 1, 1), ("route", -2), (branch, 1, 1)]
        layers += [(width // 2, 1, 1), (branch, 3, 1), ("shortcut", -3)] * blocks
        layers += [(branch, 1, 1), ("route", -1, back), (width, 1, 1)]
    layers += [*five(512)[:3], ("pool", 5), ("route", -2), ("pool", 9), ("route", -4), ("pool", 13)]
    layers += [("route", -1, -3, -5, -6), *five(512)[:3]]
    for width, tap in ((256, 85), (128, 54)):
        layers += [(width, 1, 1), ("up",), ("route", tap), (width, 1, 1), ("route", -1, -3), *five(width)]
    layers += head(128)
    for width, back in ((256, -16), (512, -37)):
        layers += [("route", -4), (width, 3, 2), ("route", -1, back), *five(width), *head(width)]
    return layers


def run_darknet(x, file):
    """Run those layers with random weights, writing these as Darknet does. Returns the three outputs."""
    file.write(np.array([0, 2, 5, 0, 0], "<i4").tobytes())
    outs, found = [], []
    for number, layer in enumerate(darknet_layers()):
        match layer:
            case ("route", *sources):
                x = torch.cat([outs[source] for source in sources], 1)
            case ("shortcut", source):
                x = x + outs[source]
            case ("pool", size):
                x = F.max_pool2d(x, size, 1, size // 2)
            case ("up",):
                x = F.interpolate(x, scale_factor=2)
            case ("yolo",):
                found.append(x)
            case (filters, size, stride):
                weight = torch.randn(filters, x.shape[1], size, size) / (x.shape[1] * size**2) ** 0.5
                x, bias = F.conv2d(x, weight, None, stride, size // 2), torch.randn(filters) / 10
                norm = [] if filters == 255 else [torch.rand(filters) + 0.6, torch.randn(filters) / 10]
                if norm:
                    norm.append(torch.rand(filters) + 0.5)
                    x = F.batch_norm(x, norm[1], norm[2], norm[0], bias)
                    x = F.mish(x) if number <= 104 else F.leaky_relu(x, 0.1)
                else:
                    x = x + bias[:, None, None]
                for tensor in (bias, *norm, weight):
                    file.write(tensor.numpy().tobytes())
        outs.append(x)
    return found


@torch.no_grad()
def test_a_darknet_file_gives_the_outputs_of_darknets_own_layer_list(tmp_path):
    path, model = tmp_path / "yolov4.weights", narrow("yolov4_voc", widen_factor=1)
    image = torch.rand(1, 3, 32, 256)  # eight cells wide, so that the three pools differ
    with path.open("wb") as file:
        expected = run_darknet(image, file)
    assert path.stat().st_size == 257_717_640  # as the published file
    loaded = transfer(read_weights(path), model, ("Car", "Person"))
    path.unlink()
    assert loaded.shares == {"backbone": 1, "neck": 1, "head": 1}
    head = model.bbox_head
    for level, x in enumerate(model.eval().extract_feat(image)):
        found = head.convs_pred[level](head.convs_bridge[level](x)).unflatten(1, (3, 7))
        wanted = expected[level].unflatten(1, (3, 85))[:, :, [0, 1, 2, 3, 4, 5 + 2, 5 + 0]]
        assert (found - wanted).norm() < 1e-4 * wanted.norm()


def test_another_darknet_file_is_refused(tmp_path):
    (tmp_path / "yolov4-tiny.weights").write_bytes(bytes(1020))
    with pytest.raises(UserError, match=r"has 1,020 bytes.*257,717,640"):
        read_weights(tmp_path / "yolov4-tiny.weights")
