"""Trains a table of configs over seeds, and reports which differences are more than noise."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

import torch

from mao_yolo.api._validation import chosen, listed
from mao_yolo.core.arguments import as_count
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.engine.config import find_config, load_config
from mao_yolo.engine.hardware import default_device, pick_device
from mao_yolo.engine.options import config_overrides
from mao_yolo.evaluation.differences import Difference
from mao_yolo.reports.table_files import Table
from mao_yolo.studies.estimate import RunEstimate, StudyEstimate, timed_runs
from mao_yolo.studies.notes import study_notes
from mao_yolo.studies.plan import PlannedRow, Planner
from mao_yolo.studies.report import write_study_report
from mao_yolo.studies.results import FinishedRow, gather
from mao_yolo.studies.runner import run_rows, slurm_parameters
from mao_yolo.studies.settings import compare_rows
from mao_yolo.studies.table import Series, Study, load_study, study_of
from mao_yolo.studies.tables import conclusions, recipe_remarks, tables

_SCALES = {"s": {}, "n": {"model.widen_factor": 0.25, "train_dataloader.batch_size": 8}}
_PATH_KEYS = ("data.root", "data.images", "pretrained")


@dataclass(frozen=True)
class StudyResult:
    results: dict[str, Any] = field(repr=False)
    """The content of `results.json`."""
    work_dir: Path
    report: Path
    failed: dict[str, str]
    """Why each failed run did. The same call tries those runs again."""
    notes: list[str]

    @property
    def map50(self) -> dict[str, float]:
        """The mean over seeds, for each row that has a finished run."""
        return {row["name"]: row["mAP50"] for row in self.results["rows"] if "mAP50" in row}

    @property
    def map(self) -> dict[str, float]:
        """The same for COCO's mAP."""
        return {row["name"]: row["mAP"] for row in self.results["rows"] if "mAP" in row}

    @property
    def differences(self) -> dict[str, Difference]:
        """Each row's difference in the measure from the first row, with its interval and its verdict."""
        rows = self.results["rows"]
        return {row["name"]: Difference(**row["difference"]) for row in rows if "difference" in row}

    @property
    def tables(self) -> dict[str, Table]:
        """The report's tables, by the stems of their CSV files."""
        return tables(self.results)

    @property
    def conclusions(self) -> list[str]:
        """The report's opening sentences, on the verdicts and the failed runs."""
        return conclusions(self.results)

    def to_json(self) -> dict[str, Any]:
        return self.results | {"work_dir": str(self.work_dir)}


@dataclass(frozen=True)
class SeriesResult:
    """What a series of studies returns, such as all the tables of a paper."""

    studies: dict[str, StudyResult]
    work_dir: Path

    @property
    def failed(self) -> dict[str, str]:
        return {f"{name}: {run}": why for name, x in self.studies.items() for run, why in x.failed.items()}

    def to_json(self) -> dict[str, Any]:
        studies = {name: each.to_json() for name, each in self.studies.items()}
        return {"studies": studies, "work_dir": str(self.work_dir)}


@dataclass(frozen=True)
class _Part:
    """One study of a command."""

    table: Study
    planner: Planner
    wanted: list[str]
    """The rows to train."""
    out: Path
    prefix: str
    """In a series, the study's name, to put before its rows' names."""


def _find_study(names: Sequence[str], vary: Mapping[str, Sequence[Any]]) -> Study | Series:
    if not names:
        raise UserError("A study needs a name, a file or configs.")
    if (whole := load_study(names[0])) and (vary or names[1:]):
        raise UserError(f"{names[0]} is a whole study. --vary and lists take configs.")
    for key, values in vary.items():
        if not isinstance(values, list | tuple | range) or len(values) < 2:
            raise UserError(f"--vary {key} needs two values or more, as in {key}=A,B.")
    return whole or study_of(names, vary)


def _work_dir(table: Study, out: Path) -> Path:
    """A study rewrites its own report, but never a run's files or another study's."""
    results, own_title = out / "results.json", json.dumps({"title": table.title})[1:-1].encode()
    if any(out.glob("*.pth")) or (results.exists() and own_title not in results.read_bytes()):
        raise UserError(f"{out} holds other results. Choose another --work-dir.")
    return out


def _dry_run(whole: Study | Series, parts: Sequence[_Part], device: str, notes: Notes) -> StudyEstimate:
    rows: dict[str, PlannedRow] = {}
    untimed = []
    for part in parts:
        table, planner = part.table, part.planner
        configs = {name: planner.find(row.config) for name, row in table.rows.items()}
        first = load_config(next(iter(configs.values())), planner.overrides)
        if "data.root" in planner.overrides or ((root := first.data.get("root")) and Path(root).exists()):
            planned = planner(table)
            said = study_notes(planned) + recipe_remarks(compare_rows(table, planned))
            rows |= {part.prefix + name: planned[name] for name in part.wanted}
        else:
            said = ["The data is not there, so nothing is timed. Add --data DIR."]
            seeds = range(first.randomness.seed, first.randomness.seed + table.seeds)
            for name, seed in product(part.wanted, seeds):
                untimed.append(RunEstimate(part.prefix + name, configs[name].stem, seed, False, None))
        notes.add(note for note in said if note not in notes)
    return StudyEstimate(whole.name, whole.title, device, [*timed_runs(rows, device), *untimed], [*notes])


def _list_runs(rows: Mapping[str, PlannedRow], out: Path) -> None:
    """The runs' own folders are named by a hash, so `runs.txt` and links in `runs/` say whose they are."""
    named = {
        "-".join([str(number), *re.findall(r"\w+", name[:80]), f"seed{run.seed}"]): run.folder.path
        for number, (name, row) in enumerate(rows.items(), 1)
        for run in row.runs
    }
    (links := out / "runs").mkdir(parents=True, exist_ok=True)
    (out / "runs.txt").write_text("".join(f"{name}\t{path}\n" for name, path in named.items()), "utf-8")
    with suppress(OSError):  # Windows lets few users make links
        for name, path in named.items():
            (links / name).unlink(missing_ok=True)
            (links / name).symlink_to(path, target_is_directory=True)


def _report(
    part: _Part, rows: Mapping[str, PlannedRow], failed: dict[str, str], notes: list[str], device: str
) -> StudyResult:
    """Files go by their names alone, so that the report can be shared."""
    table, overrides, out = part.table, part.planner.overrides, part.out
    finished = {
        name: FinishedRow(row.reported, str(row.data.source.protocol), runs)
        for name, row in rows.items()
        if (runs := [run for run in row.runs if run.finished])
    }
    if not finished:
        raise UserError(f"No run finished. {next(iter(failed.values()))}")
    data = Path(str(next(iter(rows.values())).data.source.root)).name
    settings = {key: Path(str(v)).name if key in _PATH_KEYS else v for key, v in overrides.items()}
    about = {"data": data, "settings": settings, "failed": failed, "notes": notes}
    results = json.loads(json.dumps(gather(table, finished, device) | about, default=str))
    for figures, compared in zip(results["rows"], compare_rows(table, rows), strict=True):
        figures |= compared
    return StudyResult(results, out, write_study_report(results, finished, out), failed, notes)


def _run(
    part: _Part,
    planned: Mapping[str, PlannedRow],
    devices: Sequence[str],
    slurm: Mapping[str, Any] | None,
    notify: Notify | None,
) -> StudyResult:
    (notes := Notes(notify)).add(study_notes(planned))
    if notify:  # the report says these among its conclusions
        for note in recipe_remarks(compare_rows(part.table, planned)):
            notify(note)
    _list_runs(planned, part.out)
    failed = run_rows({name: planned[name] for name in part.wanted}, devices, slurm, part.out / "slurm")
    return _report(part, planned, failed, [*notes], devices[0])


def study(
    names: StrPath | Sequence[StrPath],
    *,
    data: StrPath | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    size: Size | int | Literal["auto"] | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    pretrained: StrPath | None = None,
    seed: int | None = None,
    amp: bool | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    seeds: int | None = None,
    scale: str = "s",
    vary: Mapping[str, Sequence[Any]] | None = None,
    rows: str | Sequence[str] | None = None,
    split: str | None = None,
    measure: str | None = None,
    work_dir: StrPath | None = None,
    runs: StrPath = "work_dirs/runs",
    device: str | Sequence[str] | None = None,
    slurm: Mapping[str, Any] | None = None,
    dry_run: bool = False,
    notify: Notify | None = None,
) -> StudyResult | SeriesResult | StudyEstimate:
    """Trains the runs that are not finished yet, and writes the report into `work_dir`.

    The arguments from `data` to `cfg_options` are those of `train`, and apply to every row. Each run trains
    in a new process, so a config must import its own custom parts. A failed run does not stop the others and
    is listed in the result's `failed`; only if no run has finished is a `UserError` raised. A line of
    progress goes to standard error as each run starts and ends.

    Args:
        names: a shipped study, a study file, or several configs of which the first is the baseline.
            A series, such as `xcl_paper`, returns a `SeriesResult`, and gives each report its own folder.
        seeds: how many runs each row has, with seeds counted up from `seed`; by default the study's, or 3.
        scale: `s`, or `n` for a quarter of the full width in batches of 8.
        vary: config keys and their values. Every combination becomes a row, for each config.
        rows: trains only these; the others are reported with the runs that they have.
        split: the split to report; by default the test split, or else the validation split.
        measure: what the differences and verdicts are in: `mAP50`, COCO's `mAP`, or that of one object size,
            such as `mAP_small`; by default the study's, or `mAP50`.
        work_dir: by default `work_dirs/study_NAME`.
        runs: the folder in which all studies keep their runs, and share those they have in common.
        device: one run at a time goes on each; by default every GPU, or else the CPU.
        slurm: queues the runs, with these parameters of submitit's `SlurmExecutor`.
        dry_run: writes nothing, and returns a `StudyEstimate`.
    """
    chosen("scale", [scale], _SCALES)
    slurm = None if slurm is None else slurm_parameters(slurm)
    whole = _find_study([str(name) for name in listed(names)], vary or {})
    if (is_series := isinstance(whole, Series)) and rows:
        raise UserError(f"{whole.name} is a series of studies. Give --rows to one of them.")
    available = listed(device) or (["cpu"] if default_device() == "cpu" else range(torch.cuda.device_count()))
    devices = [str(pick_device(str(each))) for each in available]
    out = Path(work_dir or f"work_dirs/study_{whole.name}")

    def prepare(table: Study) -> _Part:
        count = table.seeds if seeds is None else as_count("seeds", seeds)
        table = replace(table, seeds=count, measure=table.measure if measure is None else measure)
        overrides = config_overrides(
            data=data,
            images=images,
            class_map=class_map,
            size=size,
            epochs=epochs,
            batch_size=batch_size,
            pretrained=pretrained,
            seed=seed,
            amp=amp,
            cfg_options=table.cfg_options | _SCALES[scale] | dict(cfg_options or {}),
        )
        overrides.pop("work_dir", None)
        planner = Planner(overrides, count, Path(runs), split, find_config)
        folder, prefix = (out / table.name, f"{table.name}: ") if is_series else (out, "")
        return _Part(
            table, planner, chosen("row", rows or table.rows, table.rows), _work_dir(table, folder), prefix
        )

    parts = [prepare(table) for table in (whole.studies if isinstance(whole, Series) else [whole])]
    if dry_run:
        return _dry_run(whole, parts, devices[0], Notes(notify))
    plans = [part.planner(part.table) for part in parts]  # a mistake in the last must not wait for the first
    results = {
        part.table.name: _run(part, planned, devices, slurm, notify)
        for part, planned in zip(parts, plans, strict=True)
    }
    return SeriesResult(results, out) if is_series else results[whole.name]
