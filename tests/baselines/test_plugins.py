import torch
from mmengine import Config, DefaultScope
from mmyolo.registry import MODELS

from mao_yolo.engine.config import CONFIGS
from mao_yolo.models.attention import Attention


def test_the_manuals_plugins_work_in_a_stock_mmyolo_config(tmp_path):
    manual = (CONFIGS.parent / "docs/models.md").read_text()
    [example] = [block for block in manual.split("```") if "mmyolo::" in block]
    (tmp_path / "stock.py").write_text(example.removeprefix("python"))
    with DefaultScope.overwrite_default_scope("mmyolo"):
        model = MODELS.build(Config.fromfile(tmp_path / "stock.py").model)
    blocks = [module for module in model.modules() if isinstance(module, Attention)]
    assert len(blocks) == 2
    sum(x.square().sum() for x in model.extract_feat(torch.rand(2, 3, 64, 64))).backward()
    assert all(parameter.grad.any() for block in blocks for parameter in block.parameters())
