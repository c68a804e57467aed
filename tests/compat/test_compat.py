import pkgutil
import subprocess
import sys

import pytest
import torch

from mao_yolo import compat


def test_mmcv_nms_keeps_the_best_of_each_cluster():
    from mmcv.ops import batched_nms

    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 0, 11, 10], [1, 0, 11, 10], [50, 50, 60, 60]])
    scores, labels = torch.tensor([0.6, 0.9, 0.5, 0.7]), torch.tensor([0, 0, 1, 0])
    assert batched_nms(boxes, scores, labels, dict(type="nms", iou_threshold=0.5))[1].tolist() == [1, 3, 2]


@pytest.mark.parametrize(("offset", "kept"), [(0, [0, 1]), (1, [0])])
def test_an_offset_of_one_counts_the_last_pixel(offset, kept):
    from mmcv.ops import nms

    boxes = torch.tensor([[1.0, 1, 10, 10], [6, 1, 15, 10]])  # IoU 36/126 without it, 50/150 with it
    assert nms(boxes, torch.tensor([0.9, 0.8]), 0.3, offset)[1].tolist() == kept


def test_other_operations_say_what_they_need():
    stand_in = compat.mmcv_ops.StandIn("stand_in")
    with pytest.raises(NotImplementedError, match=r"roi_align_forward.*compiled mmcv"):
        stand_in.roi_align_forward()
    assert not hasattr(stand_in, "__path__")


def test_a_compiled_extension_is_left_alone(monkeypatch):
    real = object()
    monkeypatch.setitem(sys.modules, "mmcv._ext", real)
    compat.mmcv_ops.install()
    assert sys.modules["mmcv._ext"] is real


def test_mmengine_sees_no_extension_even_without_find_loader(monkeypatch):
    from mmengine.utils.dl_utils import mmcv_full_available

    monkeypatch.delattr(pkgutil, "find_loader")
    compat.packages.install()
    assert pkgutil.find_loader("json")
    assert mmcv_full_available() != isinstance(sys.modules["mmcv._ext"], compat.mmcv_ops.StandIn)


def test_a_stock_config_takes_our_parts_from_any_directory_without_pkg_resources(tmp_path):
    (tmp_path / "mine.py").write_text(
        '_base_ = "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"\n'
        'model = dict(backbone=dict(plugins=[dict(cfg=dict(type="SEBlock"), stages=(0, 0, 0, 1))]))\n'
    )
    program = """
import sys
sys.modules["pkg_resources"] = None
import mao_yolo.register
from mmengine import Config, init_default_scope
from mmyolo.registry import MODELS
init_default_scope("mmyolo")
model = MODELS.build(Config.fromfile("mine.py").model)
other = MODELS.build(dict(type="mmdet.ResNet", depth=18))
print(sum(p.numel() for p in model.parameters()), type(other).__name__)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split()[-2:] == [str(1_872_157 + 8_464), "ResNet"]  # YOLOv5n, and SE at 256 channels
