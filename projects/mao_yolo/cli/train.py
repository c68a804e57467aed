"""Train a model.

Writes best.pth, last.pth, the resolved config, a log, plots and report.html into the work directory.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a path, a bare name such as xcl_yolo_n_kitti, or mmyolo::PATH")
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/CONFIG")
    _configs.add_training_options(parser)
    _arguments.add_unlabelled_option(parser)
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")
    parser.add_argument("--resume", action="store_true", help="continue the run in the work directory")
    parser.add_argument("--no-report", action="store_true", help="leave out report.html")
    _configs.add_launcher_option(parser)


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo.reports.tables import print_scores, print_table

    flags = ("unlabelled", "work_dir", "device", "launcher", "resume")
    result = api.train(
        args.config,
        **_configs.training_arguments(args),
        **{flag: getattr(args, flag) for flag in flags},
        report=not args.no_report,
        notify=print,
    )
    if result is None:
        return None
    if result.scored:
        print_scores(result.scored.scores, result.scored.split)
    elif scores := result.metrics["metrics"]:
        print_table("Scores", ("metric", "value"), scores.items())
    best = (
        f"; best.pth, from epoch {result.metrics['best_epoch']}, lies beside it"
        if result.best_checkpoint
        else ""
    )
    print(f"These are the scores of {result.checkpoint}{best}.")
    if result.report:
        print(f"The report: {result.report}")
    return result.to_json()
