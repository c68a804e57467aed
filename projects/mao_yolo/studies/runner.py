"""Spreads a study's runs over this machine's devices or over Slurm. A failed run does not stop the others."""

import gc
import math
import multiprocessing
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from mao_yolo.core.errors import UserError
from mao_yolo.studies.job import Job
from mao_yolo.studies.plan import PlannedRow
from mao_yolo.studies.processes import process_context

Outcome = tuple[Job, str | None]
"""A job that has ended, and why it failed if it did."""


def _show_progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def jobs_left(rows: Mapping[str, PlannedRow]) -> list[Job]:
    """The unfinished runs, each once even if several rows share it.

    They are ordered by seed, so that a study that is cut short has a run in every row.
    """
    jobs: dict[Path, Job] = {}
    for runs in zip(*(row.runs for row in rows.values()), strict=True):
        for (name, row), run in zip(rows.items(), runs, strict=True):
            if not run.finished:
                is_val = (row.reported.name, len(row.reported)) == (row.data.val.name, len(row.data.val))
                job = Job(f"{name}, seed {run.seed}", row.config, row.overrides, run, row.reported, is_val)
                jobs.setdefault(run.detections, job)
    return list(jobs.values())


def _start_worker(workers: int, environment: dict[str, str]) -> None:
    """Gives a worker its share of the cores, and makes it end with the study even if that is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # a forked process that searched the libraries for garbage would copy all their memory
    os.environ.clear()  # and it would have the variables of the first study
    os.environ.update(environment, LOCAL_WORLD_SIZE=str(workers))
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process runs its parent's script again, which would start a Python caller's study anew."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _reason(error: BaseException | None) -> str | None:
    if isinstance(error, BrokenProcessPool):
        return "Its process was killed, perhaps for lack of memory."
    if error is None:
        return None
    return str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"


def run_here(jobs: Sequence[Job], devices: Sequence[str]) -> Iterator[Outcome]:
    """Runs one job at a time on each device, in a new process, so that no run can affect the next."""
    waiting, free = list(jobs), list(devices)
    running: dict[Future[None], tuple[Job, str, ProcessPoolExecutor]] = {}
    context, workers = process_context(), min(len(devices), len(jobs))
    while waiting or running:
        while waiting and free:
            job, device = waiting.pop(0), free.pop(0)
            _show_progress(f"Starting {job.title} on {device}. Its log: {job.log}")
            process = ProcessPoolExecutor(1, context, _start_worker, (workers, dict(os.environ)))
            with _main_module_hidden():
                running[process.submit(job, device)] = job, device, process
        for done in wait(running, return_when=FIRST_COMPLETED).done:
            job, device, process = running.pop(done)
            process.shutdown()
            free.append(device)
            yield job, _reason(done.exception())


def slurm_parameters(given: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters of submitit's `SlurmExecutor`, with our defaults, and with the time in minutes.

    sbatch takes a time in any of its own forms, but submitit computes with it when it queues a job again.
    """
    parameters = {"job_name": "mao-yolo", "gpus_per_node": 1, "cpus_per_task": 8, "time": 24 * 60, **given}
    time, minutes = str(parameters["time"]), 0
    if found := re.fullmatch(r"(?:(\d+)-)?(\d+(?::\d+){0,2})", time):
        fields = [int(field) for field in found[2].split(":")]
        seconds = (3600, 60, 1) if found[1] or len(fields) == 3 else (60, 1)
        total = sum(field * unit for field, unit in zip(fields, seconds, strict=False))
        minutes = int(found[1] or 0) * 24 * 60 + math.ceil(total / 60)
    if not minutes:
        raise UserError(f"--slurm time={time} is no time limit. Give minutes, HH:MM:SS or DAYS-HH:MM:SS.")
    return parameters | {"time": minutes}


def run_on_slurm(jobs: Sequence[Job], folder: Path, parameters: Mapping[str, Any]) -> Iterator[Outcome]:
    """Queues one job array. `parameters` come from `slurm_parameters`."""
    import submitit

    try:
        executor = submitit.SlurmExecutor(folder, max_num_timeout=20)
        executor.update_parameters(**parameters)
        queued = executor.submit_array(jobs)
    except (RuntimeError, ValueError) as error:
        raise UserError(f"Slurm did not take the runs: {error}") from error
    _show_progress(f"Queued {len(jobs)} runs. Slurm's logs: {folder}")
    for done in submitit.helpers.as_completed(queued, poll_frequency=2):
        job = jobs[queued.index(done)]
        yield job, None if job.run.finished else _reason(done.exception())


def run_rows(
    rows: Mapping[str, PlannedRow], devices: Sequence[str], slurm: Mapping[str, Any] | None, slurm_logs: Path
) -> dict[str, str]:
    """Trains the rows' unfinished runs here or, given `slurm`, there. Returns why each failed run did."""
    jobs, failed = jobs_left(rows), {}
    _show_progress(f"Runs to do: {len(jobs)} of {sum(len(row.runs) for row in rows.values())}.")
    outcomes = run_here(jobs, devices) if slurm is None or not jobs else run_on_slurm(jobs, slurm_logs, slurm)
    for number, (job, reason) in enumerate(outcomes, 1):
        _show_progress(
            f"[{number}/{len(jobs)}] {job.title}: {f'failed. {reason}' if reason else 'finished.'}"
        )
        if reason:
            failed[job.title] = reason
    return failed
