"""Count models' parameters and operations.

Needs no data: the classes are those of the config's data set, or `--cfg-options model.num_classes=N`.
"""

import argparse
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("configs", nargs="+", metavar="CONFIG", help="paths or bare names")
    _configs.add_config_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_table

    result = api.info(args.configs, size=args.size, cfg_options=_configs.cfg_options(args))
    header = ("config", "canvas", "classes", "parameters", "fp16 MB", "GMACs", "GFLOPs", "strides")
    rows = (
        (
            *(row.config, "{}x{}".format(*row.size), row.classes, row.parameters),
            *(f"{row.fp16_bytes / 1e6:.1f}", f"{row.multiply_adds / 1e9:.1f}", f"{row.gflops:.1f}"),
            " ".join(map(str, row.strides)),
        )
        for row in result.results
    )
    note = "GMACs are billions of multiply-adds, which OpenMMLab's tools call FLOPs; GFLOPs are twice that."
    print_table("Size, and work for one image", header, rows, notes=[note, *result.notes])
    return result.to_json()
