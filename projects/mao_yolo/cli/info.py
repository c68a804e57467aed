"""Count models' parameters and operations.

Needs no data: the classes are those of the config's data set, or `--cfg-options model.num_classes=N`.
"""

import argparse
from typing import Any

from mao_yolo.cli import _configs
from mao_yolo.core.errors import UserError, unknown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("configs", nargs="+", metavar="CONFIG", help="paths or bare names")
    _configs.add_config_options(parser)


def _describe(name: str, args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.data.presets import PRESETS
    from mao_yolo.engine.config import blame, canvas_size, load_config
    from mao_yolo.models import build_detector
    from mao_yolo.models.cost import measure

    path = _configs.config_path(name, args)
    cfg = load_config(path, _configs.overrides(args))
    if "num_classes" not in cfg.model:
        if (preset := cfg.data.get("preset")) is None:
            raise UserError(f"{path} has no data.preset. Add --cfg-options model.num_classes=N.")
        if preset not in PRESETS:
            raise unknown("preset", preset, PRESETS)
        cfg.model.num_classes = len(PRESETS[preset].classes)
    if not isinstance(classes := cfg.model.num_classes, int) or classes < 1:
        raise UserError(f"model.num_classes must be a whole number above 0, not {classes}.")
    size = canvas_size(cfg)
    with blame("model"):
        model = build_detector(cfg.model)
    cost = measure(model, size)
    facts = {"config": path.stem, "size": size, "classes": classes, "strides": model.strides}
    return facts | vars(cost) | {"gflops": cost.gflops}


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_table

    results = [_describe(name, args) for name in args.configs]
    header = ("config", "canvas", "classes", "parameters", "fp16 MB", "GMACs", "GFLOPs", "strides")
    rows = (
        (
            *(row["config"], "{}x{}".format(*row["size"]), row["classes"], row["parameters"]),
            *(f"{row['fp16_bytes'] / 1e6:.1f}", f"{row['multiply_adds'] / 1e9:.1f}", f"{row['gflops']:.1f}"),
            " ".join(map(str, row["strides"])),
        )
        for row in results
    )
    note = "GMACs are billions of multiply-adds, which OpenMMLab's tools call FLOPs; GFLOPs are twice that."
    print_table("Size, and work for one image", header, rows, notes=[note])
    return (results[0] if len(results) == 1 else {}) | {"results": results}
