"""Score a checkpoint or an exported model on labelled data.

By default on the data, split and protocol of its training. Writes the P-R curves.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _configs
from mao_yolo.cli._outputs import add_output_options, output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", help="only needed for its imports and test_cfg")
    parser.add_argument("model", type=Path, help="a checkpoint or an exported model")
    _configs.add_data_options(parser)
    parser.add_argument("--split", help="default: the data's test split")
    parser.add_argument("--protocol", help="voc07, voc12, yolov5, coco or kitti (default: the data's own)")
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")
    _configs.add_config_options(parser)
    add_output_options(parser, "work_dirs/test", "a folder")


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo import Detector
    from mao_yolo.evaluation import evaluate
    from mao_yolo.inference.scoring import detect_split, split_for
    from mao_yolo.reports.plots import plot_pr_curves
    from mao_yolo.reports.tables import print_scores

    out = output_path(args, "pr_curves.png")
    detector = Detector(args.model, args.device, size=args.size)
    dataset, split = split_for(detector, args.data, args.split, args.images, args.class_map)
    scores = evaluate(split, detect_split(detector, split), args.protocol or dataset.protocol)
    print_scores(scores, split)
    plot_pr_curves(scores, out / "pr_curves.png")
    return {**scores.to_json(), "split": split.name, "images": len(split), **detector.backend.describe()}
