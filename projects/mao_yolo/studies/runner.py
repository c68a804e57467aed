"""Spreads a study's runs over this machine's devices or over Slurm. A failed run does not stop the others."""

import multiprocessing
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import UserError
from mao_yolo.studies.job import Job
from mao_yolo.studies.plan import PlannedRow

Outcome = tuple[Job, str | None]
"""A job that has ended, and why it failed if it did."""


def jobs_left(rows: Mapping[str, PlannedRow]) -> list[Job]:
    """Seed by seed, so that a study cut short has a whole table. Rows that are alike share their runs."""
    jobs: dict[Path, Job] = {}
    for runs in zip(*(row.runs for row in rows.values()), strict=True):
        for (name, row), run in zip(rows.items(), runs, strict=True):
            if not run.finished:
                watched = row.reported.name == row.plan.val.name
                job = Job(f"{name}, seed {run.seed}", row.config, row.overrides, run, row.reported, watched)
                jobs.setdefault(run.detections, job)
    return list(jobs.values())


def _start_worker(lanes: int) -> None:
    """Takes its share of the cores, and ends with the study even if that is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.environ["LOCAL_WORLD_SIZE"] = str(lanes)
    threading.Thread(target=follow_parent, daemon=True).start()


def _reason(error: BaseException | None) -> str | None:
    if isinstance(error, BrokenProcessPool):
        return "Its process was killed, perhaps for lack of memory."
    if error is None:
        return None
    return str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"


def run_here(jobs: Sequence[Job], devices: Sequence[str]) -> Iterator[Outcome]:
    """One job at a time on each device, in a new process, so that no run can affect the next."""
    waiting, free = list(jobs), list(devices)
    running: dict[Future[None], tuple[Job, str, ProcessPoolExecutor]] = {}
    context, lanes = multiprocessing.get_context("spawn"), min(len(devices), len(jobs))
    while waiting or running:
        while waiting and free:
            job, device = waiting.pop(0), free.pop(0)
            print(f"Starting {job.title} on {device}. Its log: {job.log}", flush=True)
            process = ProcessPoolExecutor(1, context, _start_worker, (lanes,))
            running[process.submit(job, device)] = job, device, process
        for done in wait(running, return_when=FIRST_COMPLETED).done:
            job, device, process = running.pop(done)
            process.shutdown()
            free.append(device)
            yield job, _reason(done.exception())


def run_on_slurm(jobs: Sequence[Job], folder: Path, parameters: Mapping[str, Any]) -> Iterator[Outcome]:
    """One job array. `parameters` are those of submitit's `SlurmExecutor`, such as `partition` and `time`."""
    import submitit

    try:
        executor = submitit.SlurmExecutor(folder, max_num_timeout=20)
        defaults = {"job_name": "mao-yolo", "gpus_per_node": 1, "cpus_per_task": 8, "time": 24 * 60}
        executor.update_parameters(**defaults | dict(parameters))
        queued = executor.submit_array(jobs)
    except (RuntimeError, ValueError) as error:
        raise UserError(f"Slurm did not take the runs: {error}") from error
    print(f"Queued {len(jobs)} runs. Slurm's logs: {folder}", flush=True)
    for done in submitit.helpers.as_completed(queued, poll_frequency=2):
        job = jobs[queued.index(done)]
        yield job, None if job.run.finished else _reason(done.exception())
