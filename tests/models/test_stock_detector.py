"""Our parts inside MMYOLO's own YOLOv5 config and detector."""

from collections import Counter
from pathlib import Path

import pytest
import torch
from mmengine import Config, DefaultScope
from mmengine.structures import InstanceData

from mao_yolo import register  # noqa: F401  (before mmdet)

# isort: split
from mmdet.structures import DetDataSample
from mmdet.structures.bbox import HorizontalBoxes
from mmyolo.datasets import yolov5_collate
from mmyolo.registry import MODELS

from mao_yolo.core.errors import UserError
from mao_yolo.models.attention import Attention
from mao_yolo.models.heads.yolov5 import ANCHORS
from mao_yolo.models.weights.reading import read_weights
from mao_yolo.models.weights.sources import published
from mao_yolo.models.weights.transfer import transfer

BASE = '_base_ = "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"'
WIDTH, HEIGHT = 160, 96
OBJECTS = [[[50, 50, 53, 54], [10, 12, 31, 41], [9, 3, 150, 90]], [[71, 20, 123, 67]]]
MPDIOU = 'type="YOLOv5BoxLossHead", loss_bbox=dict(iou_mode="mpdiou")'
NECK = '_delete_=True, type="PANNeck", widen_factor=0.25, deepen_factor=0.33'
P2_HEAD = f"""
    head_module=dict(in_channels=[128, 256, 512, 1024], featmap_strides=[4, 8, 16, 32]),
    prior_generator=dict(base_sizes={ANCHORS}, strides=[4, 8, 16, 32]),
    obj_level_weights=[4, 1, 0.25, 0.06]"""


@pytest.fixture
def build(tmp_path):
    def build(changes=""):
        (tmp_path / "stock.py").write_text(f"{BASE}\nmodel = dict({changes})")
        torch.manual_seed(0)
        return MODELS.build(Config.fromfile(tmp_path / "stock.py").model)

    with DefaultScope.overwrite_default_scope("mmyolo"):
        yield build


def batch(objects=OBJECTS):
    generator, items = torch.Generator().manual_seed(0), []
    for boxes in objects:
        truth = InstanceData(bboxes=HorizontalBoxes(boxes, torch.float32), labels=torch.arange(len(boxes)))
        image = torch.randint(256, (3, HEIGHT, WIDTH), dtype=torch.uint8, generator=generator)
        items.append({"inputs": image, "data_samples": DetDataSample(gt_instances=truth)})
    return yolov5_collate(items)


def losses(model, objects=OBJECTS):
    return model(**model.data_preprocessor(batch(objects), training=True), mode="loss")


@torch.no_grad()
def predict(model):
    sample = DetDataSample(metainfo={"ori_shape": (HEIGHT, WIDTH), "scale_factor": (1, 1)})
    model.bbox_head.test_cfg.update(score_thr=0, nms_pre=200, max_per_img=20)
    return (
        model.eval().test_step({"inputs": [batch()["inputs"][0]], "data_samples": [sample]})[0].pred_instances
    )


@pytest.mark.parametrize(
    "head",
    [
        "",
        'loss_bbox=dict(iou_mode="giou", loss_weight=0.2), loss_cls=dict(loss_weight=2)',
        'loss_obj=dict(type="mmdet.CrossEntropyLoss", class_weight=[3.0], loss_weight=0.3)',
        P2_HEAD,
    ],
)
@pytest.mark.parametrize("objects", [OBJECTS, [[[10, 12, 15, 19]], []], [[], []]])
def test_the_box_loss_head_equals_the_stock_head(build, head, objects):
    widths = "in_channels=[128, 256, 512, 1024], out_channels=[128, 256, 512, 1024]"
    rest = f"backbone=dict(out_indices=(1, 2, 3, 4)), neck=dict({widths})," if head == P2_HEAD else ""
    stock = build(f"{rest} bbox_head=dict({head})")
    ours = build(f'{rest} bbox_head=dict(type="YOLOv5BoxLossHead", {head})')
    ours.load_state_dict(stock.state_dict())
    results = [losses(model, objects) for model in (ours, stock)]
    mine, theirs = ({name: value.item() for name, value in each.items()} for each in results)
    assert mine == pytest.approx(theirs, rel=1e-5)
    for each in results:
        sum(each.values()).backward()
    for left, right in zip(ours.bbox_head.parameters(), stock.bbox_head.parameters(), strict=True):
        torch.testing.assert_close(left.grad, right.grad, atol=1e-6, rtol=1e-3)
    torch.testing.assert_close(predict(ours).bboxes, predict(stock).bboxes)


@pytest.mark.parametrize("loss_type", ["IoULoss", "BoxLoss"])
@pytest.mark.parametrize(("level", "stride"), [(0, 8), (1, 16), (2, 32)])
def test_mpdiou_by_hand_at_every_level(build, level, stride, loss_type):
    anchors = [[(20, 10) if each == level else (999, 999), (999, 999), (999, 999)] for each in range(3)]
    loss = f'loss_bbox=dict(type="{loss_type}", iou_mode="mpdiou")'
    model = build(
        f'bbox_head=dict(type="YOLOv5BoxLossHead", {loss}, prior_generator=dict(base_sizes={anchors}))'
    )
    for parameter in model.bbox_head.parameters():
        torch.nn.init.zeros_(parameter)  # so that each cell predicts its anchor, about its own centre
    centre = 1.5 * stride
    found = losses(model, [[[centre - 5, centre - 5, centre + 5, centre + 5]], []])
    similarity = 0.5 - (5**2 + 5**2) / (WIDTH**2 + HEIGHT**2)
    assert found["loss_bbox"].item() == pytest.approx((1 - similarity) * 0.05 * 2, rel=1e-6)


@pytest.mark.parametrize("delete", [False, True])
def test_box_loss_in_the_stock_head_says_what_to_write(build, delete):
    with pytest.raises(UserError) as error:
        losses(build(f'bbox_head=dict(loss_bbox=dict(_delete_={delete}, type="BoxLoss", iou_mode="mpdiou"))'))
    assert f"bbox_head=dict({MPDIOU})" in str(error.value)


@pytest.mark.parametrize("setting", ["ignore_iof_thr=0.5", 'loss_bbox=dict(reduction="sum")'])
def test_what_the_box_loss_head_cannot_do_is_refused(build, setting):
    with pytest.raises(UserError, match=r"ignore_iof_thr|reduction"):
        build(f'bbox_head=dict(type="YOLOv5BoxLossHead", {setting})')


def assert_trains_and_predicts(model):
    model.init_weights()
    sum(losses(model).values()).backward()
    # Softmax ignores the bias of criss-cross attention's keys.
    idle = [name for name, value in model.named_parameters() if value.grad is None or not value.grad.any()]
    assert [name for name in idle if not name.endswith("key.bias")] == []
    found = predict(model)
    assert len(found) == 20 and found.bboxes.isfinite().all()


@pytest.mark.parametrize("block", ["SE", "CBAM", "ECA", "CrissCross", "ShuffleAttention", "MSCAM"])
def test_attention_in_our_backbone_and_as_a_plugin(build, block):
    cfg = f'dict(type="{block}Block")'
    plugins = f"plugins=[dict(cfg={cfg}, stages=(False, False, True, False))]"
    model = build(f'backbone=dict(type="CSPBackbone", attention={cfg}, {plugins}), bbox_head=dict({MPDIOU})')
    assert sum(isinstance(module, Attention) for module in model.modules()) == 1 + 2 + 3 + 1 + 1
    assert_trains_and_predicts(model)


@pytest.mark.parametrize(
    "changes",
    [
        f"""backbone=dict(type="CSPBackbone", final_attention=dict(type="SEBlock")),
        neck=dict({NECK}, in_channels=[64, 128, 256], fusion=dict(type="ContextFusion")),
        bbox_head=dict(head_module=dict(in_channels=[512, 512, 1024]))""",
        """neck=[_base_.model.neck, dict(type="ContextFusion", in_channels=[64, 128, 256])],
        bbox_head=dict(head_module=dict(in_channels=[512, 512, 1024]))""",
        f"""backbone=dict(type="CSPBackbone", out_indices=(1, 2, 3, 4)),
        neck=dict({NECK}, in_channels=[32, 64, 128, 256],
            reduce=(512, 256, 128), top_down=(512, 256, 128), bottom_up=(1024, 512, 256)),
        bbox_head=dict({MPDIOU}, {P2_HEAD})""",
    ],
    ids=["our neck", "fusion after the stock neck", "P2"],
)
def test_necks_and_the_p2_head(build, changes):
    assert_trains_and_predicts(build(changes))


@pytest.mark.parametrize(
    ("example", "parts"),
    [
        (0, {"CBAMBlock": 2}),
        (1, {"CBAMBlock": 7, "SEBlock": 1, "BoxLoss": 1}),
        (2, {"PANNeck": 1}),
        (3, {"ContextFusion": 1}),
    ],
)
def test_the_manuals_stock_configs(tmp_path, example, parts):
    manual = (Path(__file__).parents[2] / "docs/models.md").read_text()
    examples = [block.removeprefix("python") for block in manual.split("```") if "mmyolo::" in block]
    assert len(examples) == 4
    (tmp_path / "stock.py").write_text(examples[example])
    torch.manual_seed(0)
    with DefaultScope.overwrite_default_scope("mmyolo"):
        model = MODELS.build(Config.fromfile(tmp_path / "stock.py").model)
    built = Counter(type(module).__name__ for module in model.modules())
    assert {name: built[name] for name in parts} == parts
    assert_trains_and_predicts(model)


def test_the_makers_weights_fill_the_stock_model(build, real_data):
    stock, weights = build(), read_weights(real_data / "weights/yolov5n.pt")
    with_our_neck = build(f"neck=dict({NECK}, in_channels=[64, 128, 256])")
    for model in (stock, with_our_neck):
        assert transfer(weights, model, weights.classes).shares == {"backbone": 1, "neck": 1, "head": 1}
    torch.testing.assert_close(predict(stock).bboxes, predict(with_our_neck).bboxes, atol=1e-3, rtol=0)


def test_a_stock_config_names_its_download():
    backbone = dict(type="YOLOv5CSPDarknet", widen_factor=0.25, deepen_factor=0.33)
    assert published({"backbone": backbone}).url.endswith("/yolov5n.pt")
