"""Score a checkpoint or an exported model on labelled data.

By default on the data and under the protocol of its training. Writes the P-R curves.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _configs, _models
from mao_yolo.cli._outputs import add_output_options, warn
from mao_yolo.cli._sources import add_data_options, data_arguments, fraction


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "config",
        nargs="?",
        metavar="CONFIG",
        help="for custom parts, and the data, size and test_cfg it sets",
    )
    parser.add_argument("model", type=Path, metavar="MODEL", help=_models.MODEL_HELP)
    add_data_options(parser)
    _models.add_classes_option(parser, "all; of COCO's, those that the data has")
    parser.add_argument("--show-dir", type=Path, metavar="DIR", help="draw each image's detections there")
    parser.add_argument("--score", type=fraction, help="the least score to draw (default: the best F1's)")
    parser.add_argument(
        "--results", nargs="+", choices=("voc", "kitti", "coco"), default=[], help="result files to write"
    )
    add_output_options(parser, "work_dirs/test", "a folder")
    _models.add_detector_options(parser, half=False)
    _configs.add_launcher_option(parser)
    _configs.add_config_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo.reports.tables import print_scores, print_table

    flags = ("config", "classes", "size", "out", "results", "show_dir", "score", "overwrite", "launcher")
    result = api.test(
        args.model,
        **data_arguments(args),
        **_models.settings(args),
        **{flag: getattr(args, flag) for flag in flags},
        cfg_options=_configs.cfg_options(args),
        save=True,
        notify=warn,
    )
    if result.rank:
        return None
    if result.scored:
        print_scores(result.scored.scores, result.scored.split)
        print("Run by {backend} on {device}, in {dtype} at {canvas[0]}x{canvas[1]}.".format(**result.runtime))
    else:
        print_table("Scores", ("metric", "value"), result.metrics.items())
    if result.files:
        print(f"Wrote {', '.join(map(str, result.files))}.")
    return result.to_json()
