"""Count models' parameters and operations.

Needs no data: the classes are those of the config's data set, or `--cfg-options model.num_classes=N`.
"""

import argparse
from typing import Any

from mao_yolo.cli import _configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("configs", nargs="+", metavar="CONFIG", help="paths or bare names")
    _configs.add_config_options(parser)


def _describe(name: str, args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.engine.config import (
        canvas_size,
        classes_without_data,
        config_errors,
        fill_model,
        load_config,
    )
    from mao_yolo.models import build_detector
    from mao_yolo.models.cost import measure

    path = _configs.config_path(name, args)
    cfg = load_config(path, _configs.overrides(args))
    classes, size = classes_without_data(cfg), canvas_size(cfg)
    fill_model(cfg, classes, size)
    with config_errors("model"):
        model = build_detector(cfg.model)
    cost = measure(model, size)
    facts = {"config": path.stem, "size": size, "classes": len(classes), "strides": model.strides}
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
