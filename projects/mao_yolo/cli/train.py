"""Train a model.

Writes best.pth, last.pth, the resolved config, a log, plots and report.html into the work directory.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli import _configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a path, or a bare name such as xcl_yolo_n_kitti")
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/CONFIG")
    _configs.add_training_options(parser)
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")
    parser.add_argument("--resume", action="store_true", help="continue the run in the work directory")
    parser.add_argument("--no-report", action="store_true", help="leave out report.html")
    _configs.add_launcher_option(parser)


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo.engine.run_folder import RunFolder
    from mao_yolo.engine.train import train

    result = train(_configs.config_path(args.config, args), _configs.overrides(args), args.resume)
    if result and not args.no_report:
        from mao_yolo.api._run_report import write_run_report

        report = write_run_report(RunFolder(Path(result["work_dir"])), result["split"], result["device"])
        print(f"The report: {report}")
    return result
