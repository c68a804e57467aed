"""Run a table of configs over seeds, and report which differences are more than noise.

NAME is a shipped study such as xcl_ablation, a study file, or several configs, of which the first is the
baseline. Started again, it goes on where it stopped.
"""

import argparse
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mao_yolo.cli import _configs
from mao_yolo.cli._arguments import positive
from mao_yolo.core.errors import UserError, unknown

if TYPE_CHECKING:
    from mao_yolo.studies.plan import PlannedRow
    from mao_yolo.studies.table import Study

_SCALES = {"s": {}, "n": {"model.widen_factor": 0.25, "train_dataloader.batch_size": 8}}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument(
        "--work-dir", type=Path, metavar="DIR", help="for the report; default: work_dirs/study_NAME"
    )
    _configs.add_training_options(parser)
    parser.add_argument(
        "--seeds", type=positive, default=3, metavar="COUNT", help="from --seed on; default: 3"
    )
    parser.add_argument(
        "--scale", choices=_SCALES, default="s", help="n: a quarter of full width, in batches of 8"
    )
    parser.add_argument(
        "--vary", nargs="+", action="extend", default=[], metavar="KEY=A,B", help="switches to compare"
    )
    parser.add_argument(
        "--rows", nargs="+", metavar="ROW", help="train only these; the others show what they have"
    )
    parser.add_argument("--split", help="the split to report; default: test, or else val")
    parser.add_argument(
        "--runs", type=Path, default=Path("work_dirs/runs"), metavar="DIR", help="shared by all studies"
    )
    parser.add_argument(
        "--device", dest="devices", nargs="+", metavar="DEVICE", help="one run on each; default: every GPU"
    )
    parser.add_argument(
        "--slurm", nargs="*", metavar="KEY=VALUE", help="queue the runs, as in partition=gpu time=600"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the runs and estimate their time")
    parser.add_argument("--resume", dest="always", action="store_true", help="a study always resumes")


def _study(args: argparse.Namespace) -> "Study":
    from mao_yolo.studies.table import load_study, study_of

    if (study := load_study(args.names[0])) and (args.vary or args.names[1:]):
        raise UserError(f"{args.names[0]} is a whole study. --vary and lists take configs.")
    switches = _configs.key_values("--vary", args.vary)
    for key, values in switches.items():
        if not isinstance(values, list | tuple) or len(values) < 2:
            raise UserError(f"--vary {key} needs two values or more, as in {key}=A,B.")
    study = study or study_of(args.names, switches)
    for name in set(args.rows or ()) - study.rows.keys():
        raise unknown("row", name, study.rows)
    return study


def _work_dir(study: "Study", given: Path | None) -> Path:
    out = given or Path("work_dirs", f"study_{study.name}")
    results, own = out / "results.json", json.dumps({"title": study.title})[1:-1].encode()
    if any(out.glob("*.pth")) or (results.exists() and own not in results.read_bytes()):
        raise UserError(f"{out} holds other results. Choose another --work-dir.")
    return out


def _dry_run(study: "Study", rows: "dict[str, PlannedRow]", args: argparse.Namespace) -> dict[str, Any]:
    """Without `rows`, the data is not there."""
    from mao_yolo.reports.tables import print_table
    from mao_yolo.studies.estimate import estimate_seconds

    runs: list[dict[str, Any]] = []
    for name, row in ((name, rows.get(name)) for name in args.rows or study.rows):
        done = [run.finished for run in row.runs] if row else [False] * args.seeds
        seconds = estimate_seconds(row.plan, args.devices[0]) if row and not all(done) else None
        about = {"row": name, "config": _configs.config_path(study.rows[name].config, args).stem}
        runs += [
            about | {"seed": seed, "finished": finished, "seconds": 0 if finished else seconds}
            for seed, finished in enumerate(done, args.seed or 0)
        ]
    total = sum(run["seconds"] for run in runs) if rows else None
    note = "The data is not there, so nothing is timed. Add --data DIR."
    if total is not None:
        note = f"About {total / 3600:.1f} hours on one {args.devices[0]}, judging by a few steps of each row."
    cells = (
        (
            r["row"],
            r["config"],
            r["seed"],
            "finished" if r["finished"] else r["seconds"] and f"{r['seconds'] / 60:,.1f}",
        )
        for r in runs
    )
    print_table(study.title, ("row", "config", "seed", "minutes"), cells, notes=[note])
    return {"study": study.name, "runs": runs, "seconds": total}


def _train(rows: "dict[str, PlannedRow]", out: Path, args: argparse.Namespace) -> dict[str, str]:
    """Runs what is left, and returns why each failed run did."""
    from mao_yolo.studies.runner import jobs_left, run_here, run_on_slurm

    for number, (name, row) in enumerate(rows.items(), 1):
        (out / "runs").mkdir(parents=True, exist_ok=True)
        for run in row.runs:
            link = out / "runs" / "-".join([str(number), *re.findall(r"\w+", name[:80]), f"seed{run.seed}"])
            link.unlink(missing_ok=True)
            link.symlink_to(run.folder.path, target_is_directory=True)
    jobs = jobs_left({name: rows[name] for name in args.rows or rows})
    print(f"Runs to do: {len(jobs)} of {len(rows) * args.seeds}.", flush=True)
    if args.slurm is None or not jobs:
        outcomes = run_here(jobs, args.devices)
    else:
        outcomes = run_on_slurm(jobs, out / "slurm", _configs.key_values("--slurm", args.slurm))
    failed: dict[str, str] = {}
    for number, (job, reason) in enumerate(outcomes, 1):
        print(
            f"[{number}/{len(jobs)}] {job.title}: {f'failed. {reason}' if reason else 'finished.'}",
            flush=True,
        )
        failed |= {job.title: reason} if reason else {}
    return failed


def run(args: argparse.Namespace) -> dict[str, Any]:
    import torch

    from mao_yolo.engine.config import load_config
    from mao_yolo.engine.hardware import pick_device
    from mao_yolo.reports.tables import print_table
    from mao_yolo.studies import tables
    from mao_yolo.studies.plan import Planner
    from mao_yolo.studies.report import report_study
    from mao_yolo.studies.results import Finished

    study, overrides = _study(args), _SCALES[args.scale] | _configs.overrides(args)
    overrides.pop("work_dir", None)
    args.devices = [
        str(pick_device(str(each))) for each in args.devices or range(torch.cuda.device_count()) or ["cpu"]
    ]
    out = _work_dir(study, args.work_dir)

    def planned(scratch: Path) -> "dict[str, PlannedRow]":
        return Planner(
            overrides,
            args.seeds,
            args.runs,
            scratch,
            args.split,
            lambda name: _configs.config_path(name, args),
        )(study)

    if args.dry_run:
        first = load_config(_configs.config_path(next(iter(study.rows.values())).config, args), overrides)
        with TemporaryDirectory() as scratch:
            return _dry_run(
                study, planned(Path(scratch)) if args.data or Path(first.data.root).exists() else {}, args
            )

    failed = _train(rows := planned(out), out, args)
    finished = {
        name: Finished(row.reported, str(row.plan.card.data.protocol), runs)
        for name, row in rows.items()
        if (runs := [run for run in row.runs if run.finished])
    }
    if not finished:
        raise UserError(f"No run finished. {next(iter(failed.values()))}")
    root = next(iter(rows.values())).plan.cfg.data.root
    results = report_study(study, finished, root, overrides, failed, args.devices[0], out)
    for stem, table in tables.tables(results).items():
        if stem in ("scores", "effects"):
            print_table(table.title, [column.heading for column in table.columns], table.rows)
    print(*tables.remarks(results), f"The report: {out / 'report.html'}", sep="\n")
    if failed:
        raise UserError(f"Runs that failed: {len(failed)}. The same command tries them again.")
    return results | {"work_dir": str(out)}
