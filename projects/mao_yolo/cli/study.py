"""Run a table of configs over seeds, and report which differences are more than noise.

NAME is a shipped study such as xcl_ablation, all of a paper's (xcl_paper, mao_paper), a study file, or
several configs, of which the first is the baseline. Started again, it goes on where it stopped.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo import api
from mao_yolo.cli import _configs
from mao_yolo.cli._arguments import positive
from mao_yolo.cli._outputs import warn
from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.api.studying import RunEstimate, StudyEstimate, StudyResult

_FLAGS = (
    *("data", "images", "class_map", "size", "epochs", "batch_size", "pretrained", "seed", "amp"),
    *("seeds", "scale", "rows", "split", "measure", "work_dir", "runs", "device", "dry_run"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument(
        "--work-dir", type=Path, metavar="DIR", help="for the report; default: work_dirs/study_NAME"
    )
    _configs.add_training_options(parser)
    parser.add_argument(
        "--seeds", type=positive, metavar="COUNT", help="from --seed on; default: the study's, or 3"
    )
    parser.add_argument(
        "--scale", choices=("s", "n"), default="s", help="n: a quarter of full width, in batches of 8"
    )
    parser.add_argument(
        "--vary", nargs="+", action="extend", default=[], metavar="KEY=A,B", help="switches to compare"
    )
    parser.add_argument(
        "--rows", nargs="+", metavar="ROW", help="train only these; the others show what they have"
    )
    parser.add_argument("--split", help="the split to report; default: test, or else val")
    parser.add_argument(
        "--measure",
        help="what the verdicts are on: mAP50, mAP, mAP_small, mAP_medium or mAP_large; "
        "default: the study's, or mAP50",
    )
    parser.add_argument(
        "--runs", type=Path, default=Path("work_dirs/runs"), metavar="DIR", help="shared by all studies"
    )
    parser.add_argument("--device", nargs="+", metavar="DEVICE", help="one run on each; default: every GPU")
    parser.add_argument(
        "--slurm", nargs="*", metavar="KEY=VALUE", help="queue the runs, as in partition=gpu time=10:00:00"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the runs and estimate their time")
    parser.add_argument("--resume", dest="always", action="store_true", help="a study always resumes")


def _minutes(run: "RunEstimate") -> str | None:
    if run.finished or run.shared:
        return "finished" if run.finished else "shared"
    return None if run.seconds is None else f"{run.seconds / 60:,.1f}"


def _print_estimate(estimate: "StudyEstimate") -> None:
    from mao_yolo.reports.tables import print_table

    rows = [(run.row, run.config, run.seed, _minutes(run)) for run in estimate.runs]
    print_table(estimate.title, ("row", "config", "seed", "minutes"), rows)
    if estimate.seconds is not None:
        hours = estimate.seconds / 3600
        print(f"About {hours:.1f} hours on one {estimate.device}, judging by a few steps of each row.")


def _print_result(result: "StudyResult") -> None:
    from mao_yolo.reports.tables import print_table

    for stem, table in result.tables.items():
        if stem in ("scores", "effects", "noise"):
            print_table(table.title, [column.heading for column in table.columns], table.rows)
    print(*result.conclusions, f"The report: {result.report}", sep="\n")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.api.studying import SeriesResult, StudyEstimate

    result = api.study(
        args.names,
        **{flag: getattr(args, flag) for flag in _FLAGS},
        cfg_options=_configs.key_values("--cfg-options", args.cfg_options),
        vary=_configs.key_values("--vary", args.vary),
        slurm=None if args.slurm is None else _configs.key_values("--slurm", args.slurm),
        notify=warn,
    )
    if isinstance(result, StudyEstimate):
        _print_estimate(result)
    else:
        for each in result.studies.values() if isinstance(result, SeriesResult) else [result]:
            _print_result(each)
        if result.failed:
            raise UserError(f"Runs that failed: {len(result.failed)}. The same command tries them again.")
    return result.to_json()
