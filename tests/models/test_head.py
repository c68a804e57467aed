import pytest
import torch
from mmengine import ConfigDict, DefaultScope
from mmengine.runner import load_state_dict

from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import Suppression
from mao_yolo.models.heads import YOLOv5CanvasHead
from mao_yolo.models.heads.yolov5 import ANCHORS

WIDTH, HEIGHT, BATCH = 256, 96, 3


@pytest.fixture(autouse=True)
def scope():
    torch.manual_seed(0)
    with DefaultScope.overwrite_default_scope("mmyolo"):
        yield


def our_head(strides, classes=3, mode="ciou", **options):
    return YOLOv5CanvasHead(
        classes, [8] * len(strides), strides, dict(type="BoxLoss", iou_mode=mode), **options
    )


def stock_head(ours, mode="ciou"):
    """With the weights that MMYOLO's config computes."""
    from mmyolo.models import YOLOv5Head

    levels, strides = ours.num_levels, ours.featmap_strides
    anchors, weights = ANCHORS[-levels:], {3: (4, 1, 0.4), 4: (4, 4, 1, 0.4)}[levels]
    if list(strides) == [4, 8, 16]:
        anchors, weights = [[(w / 2, h / 2) for w, h in level] for level in anchors], (16, 4, 1.6)

    def bce(weight):
        return dict(type="mmdet.CrossEntropyLoss", use_sigmoid=True, loss_weight=weight * 3 / levels)

    head = YOLOv5Head(
        dict(type="YOLOv5HeadModule", num_classes=ours.num_classes, in_channels=8, featmap_strides=strides),
        dict(type="mmdet.YOLOAnchorGenerator", base_sizes=anchors, strides=strides),
        loss_cls=bce(0.5 * ours.num_classes / 80),
        loss_obj=bce(WIDTH * HEIGHT / 640**2),
        loss_bbox=dict(type="IoULoss", iou_mode=mode, loss_weight=0.05 * 3 / levels),
        obj_level_weights=weights,
    )
    head.head_module.load_state_dict(ours.head_module.state_dict())
    return head


def features(strides):
    return [torch.randn(BATCH, 8, HEIGHT // stride, WIDTH // stride) for stride in strides]


def batch(rows):
    return {"bboxes_labels": rows.clone(), "img_metas": [{"batch_input_shape": (HEIGHT, WIDTH)}] * BATCH}


def objects(count, classes):
    corners = (torch.rand(count, 2, 2) * torch.tensor([WIDTH, HEIGHT])).sort(1).values.flatten(1)
    corners[::2, 2:] = corners[::2, :2].lerp(corners[::2, 2:], 0.15)  # small ones too
    return torch.column_stack([torch.randint(BATCH, (count,)), torch.randint(classes, (count,)), corners])


@pytest.mark.parametrize("mode", ["ciou", "giou"])
@pytest.mark.parametrize("strides", [[8, 16, 32], [4, 8, 16], [4, 8, 16, 32]])
@pytest.mark.parametrize(("count", "classes"), [(0, 3), (1, 3), (60, 3), (20, 1)])
def test_losses_and_gradients_equal_the_stock_heads(mode, strides, count, classes):
    ours = our_head(strides, classes, mode)
    stock, feats, rows = stock_head(ours, mode), features(strides), objects(count, classes)
    results = [head.loss(feats, batch(rows)) for head in (ours, stock)]
    assert {k: v.item() for k, v in results[0].items()} == pytest.approx(
        {k: v.item() for k, v in results[1].items()}, rel=1e-5
    )
    for losses in results:
        sum(losses.values()).backward()
    for mine, theirs in zip(ours.parameters(), stock.parameters(), strict=True):
        torch.testing.assert_close(mine.grad, theirs.grad, atol=1e-6, rtol=1e-3)


@pytest.mark.parametrize("level", range(4))
def test_mpdiou_is_normalised_by_the_input_at_every_level(level):
    strides = [4, 8, 16, 32]
    anchors = [[(20, 10) if each == level else (999, 999)] for each in range(4)]
    head, stride = our_head(strides, mode="mpdiou", anchors=anchors), strides[level]
    for parameter in head.parameters():
        torch.nn.init.zeros_(parameter)  # so that each cell predicts its anchor, about its own centre
    x = y = 1.5 * stride  # the middle of a cell, which has no nearer neighbours
    losses = head.loss(features(strides), batch(torch.tensor([[0, 0, x - 5, y - 5, x + 5, y + 5]])))
    similarity = 0.5 - (5**2 + 5**2) / (WIDTH**2 + HEIGHT**2)
    assert losses["loss_bbox"].item() == pytest.approx((1 - similarity) * 0.05 * 3 / 4 * BATCH, rel=1e-6)


def test_a_tiny_object_trains_the_stride_4_boxes_alone():
    head = our_head([4, 8, 16, 32])
    rows = torch.tensor([[0, 0, 50, 50, 52, 53.0]])
    head.loss(features(head.featmap_strides), batch(rows))["loss_bbox"].backward()
    assert [bool(conv.weight.grad.any()) for conv in head.head_module.convs_pred] == [
        True,
        False,
        False,
        False,
    ]


def test_predictions_equal_the_stock_heads():
    head = our_head([4, 8, 16, 32])
    feats = features(head.featmap_strides)
    cfg = ConfigDict(multi_label=True, score_thr=0.3, nms=dict(type="nms", iou_threshold=0.6), max_per_img=50)
    metas = [{"ori_shape": (HEIGHT, WIDTH), "scale_factor": (1, 1)}] * BATCH
    with torch.no_grad():
        stock = stock_head(head)
        expected = stock.predict_by_feat(*stock(feats), batch_img_metas=metas, cfg=cfg)[1]
        boxes, scores, labels = Suppression(0.3, max_per_img=50)(*(x[1].numpy() for x in head.decode(feats)))
    assert labels.tolist() == expected.labels.tolist()
    assert scores == pytest.approx(expected.scores.numpy(), abs=1e-6)
    assert boxes.clip(0, [WIDTH, HEIGHT] * 2) == pytest.approx(expected.bboxes.numpy(), abs=1e-3)


@pytest.mark.parametrize("options", [{"anchors": ANCHORS[1:]}, {"obj_level_weights": (4, 1, 0.4)}])
def test_three_rows_for_four_levels_names_the_field(options):
    with pytest.raises(UserError, match=f"{next(iter(options))} has 3 rows for the 4 strides"):
        our_head([4, 8, 16, 32], **options)


REFITTED = [[(3.5 * size, 7.25 * size) for size in range(first, first + 3)] for first in (1, 4, 7)]


@pytest.mark.parametrize("load", [torch.nn.Module.load_state_dict, load_state_dict])
@torch.no_grad()
def test_refitted_anchors_travel_with_the_weights(load):
    trained, fresh = our_head([8, 16, 32], anchors=REFITTED), our_head([8, 16, 32])
    feats = features(trained.featmap_strides)
    cfg = ConfigDict(multi_label=True, score_thr=0.3, nms=dict(type="nms", iou_threshold=0.6), max_per_img=50)
    metas = [{"ori_shape": (HEIGHT, WIDTH), "scale_factor": (1, 1)}] * BATCH

    def inherited_prediction(head):
        return head.predict_by_feat(*head(feats), batch_img_metas=metas, cfg=cfg)[0].bboxes

    inherited_prediction(fresh)  # which now keeps its priors
    load(fresh, trained.state_dict(), strict=True)
    torch.testing.assert_close(fresh.decode(feats), trained.decode(feats), atol=0, rtol=0)
    torch.testing.assert_close(inherited_prediction(fresh), inherited_prediction(trained), atol=0, rtol=0)


@pytest.mark.parametrize("load", [torch.nn.Module.load_state_dict, load_state_dict])
def test_weights_without_anchors_keep_the_configs(load):
    model = torch.nn.ModuleDict({"bbox_head": our_head([8, 16, 32], anchors=REFITTED)})
    state = {key: torch.zeros_like(value) for key, value in model.state_dict().items()}
    del state["bbox_head.anchors"]
    load(model, state, strict=True)
    assert model.bbox_head.anchors.equal(torch.tensor(REFITTED))
    assert not any(parameter.any() for parameter in model.parameters())
    assert "bbox_head.anchors" not in state


def test_a_moving_average_leaves_the_anchors_exact():
    from mmyolo.models.layers import ExpMomentumEMA

    head = our_head([8, 16, 32], anchors=(torch.tensor(REFITTED) / 3).tolist())
    average = ExpMomentumEMA(head, momentum=0.3, update_buffers=True)
    for _ in range(20):
        average.update_parameters(head)
    assert average.module.anchors.equal(head.anchors)


def test_a_weight_on_the_box_loss_names_the_key_that_has_effect():
    with pytest.raises(UserError, match="box_weight"):
        YOLOv5CanvasHead(3, [8] * 3, [8, 16, 32], dict(type="BoxLoss", loss_weight=1))
