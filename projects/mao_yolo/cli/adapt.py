"""Make a camera's own fast detector, with no labels.

Runs `label` and `train`, and writes last.pth, labels/ and report.html into the work directory. With --data, a
few true labels are trained on too, and the scores are of true labels alone.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _configs, _labelling


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _labelling.add_labelling_options(parser, "those that the teacher finds often")
    parser.add_argument("--teacher-config", metavar="CONFIG", help="the teacher's config, if it needs one")
    parser.add_argument("--config", default="focus_n", help="the model to train (default: focus_n)")
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/adapt")
    _configs.add_training_options(parser)
    _arguments.add_unlabelled_option(parser)
    parser.add_argument("--resume", action="store_true", help="continue the job in the work directory")
    parser.add_argument("--no-report", action="store_true", help="leave out report.html")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.adaptation import agreement_table, contenders_table
    from mao_yolo.reports.tables import print_scores, print_table, print_with_total

    flags = ("teacher_config", "config", "unlabelled", "work_dir", "resume")
    result = api.adapt(
        **_labelling.labelling_arguments(args),
        **_configs.training_arguments(args),
        **{flag: getattr(args, flag) for flag in flags},
        report=not args.no_report,
        notify=print,
    )
    if result.has_true_labels:
        print_scores(result.scored.scores, result.scored.split)
    else:
        print_with_total(agreement_table(result.scored))
    table = contenders_table(result.student, result.teacher)
    print_table(table.title, [column.heading for column in table.columns], table.rows, notes=[table.note])
    print(f"The model: {result.checkpoint}")
    if result.report:
        print(f"The report: {result.report}")
    return result.to_json()
