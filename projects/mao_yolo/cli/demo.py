"""The whole job, offline: train XCL-YOLO-n, test it, time it and draw what it finds.

It uses generated, synthetic road scenes, or your own --data.
"""

import argparse
import shlex
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="a labelled folder, instead of generated scenes"
    )
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/demo")
    parser.add_argument("--epochs", type=_arguments.positive, metavar="N")
    parser.add_argument("--size", type=_arguments.size, metavar="WxH", help="the network's canvas")
    parser.add_argument("--pretrained", metavar="FILE|coco|none", help="default: none")
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.tables import print_scores

    flags = ("data", "work_dir", "epochs", "size", "pretrained", "device")
    result = api.demo(**{flag: getattr(args, flag) for flag in flags}, notify=print)
    scored, model = result.tested.scored, result.trained.best_checkpoint
    if scored:
        print_scores(scored.scores, scored.split)
    what = "synthetic scenes, which say nothing about real roads" if result.synthetic else "your data"
    print(
        f"mAP50 {result.tested.map50:.3f} on {what}, at {result.fps:.0f} frames a second.",
        f"Look at the detections in {result.drawn}, and at the report, {result.trained.report}.",
        f"Try it on a picture: mao-yolo predict {shlex.quote(str(model))} IMAGE --out found.jpg",
        sep="\n",
    )
    return result.to_json()
