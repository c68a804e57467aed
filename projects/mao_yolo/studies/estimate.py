"""A study's runs and how long they will take, from a few of their steps. Nothing is written or downloaded."""

import copy
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from mmengine import Config
from mmengine.registry import FUNCTIONS

from mao_yolo.engine import hardware, stock
from mao_yolo.engine.config import build_model, is_stock
from mao_yolo.engine.samples import training_set
from mao_yolo.studies.plan import PlannedRow

_MOST_CPU_PIXELS = 2**19
_VALIDATION = 1.1


@dataclass(frozen=True)
class RunEstimate:
    row: str
    config: str
    seed: int
    finished: bool
    seconds: float | None
    """The time that is left to train. It is None if the data is not there."""
    shared: bool = False
    """Whether an earlier row has the same run, so that it takes no time here."""


@dataclass(frozen=True)
class StudyEstimate:
    """What a dry run returns: the runs of a study, and their time on one `device`."""

    name: str
    title: str
    device: str
    runs: list[RunEstimate]
    notes: list[str]

    @property
    def seconds(self) -> float | None:
        times = [run.seconds for run in self.runs if run.seconds is not None]
        return sum(times) if len(times) == len(self.runs) else None

    def to_json(self) -> dict[str, Any]:
        runs = [asdict(run) for run in self.runs]
        return {"study": self.name, "runs": runs, "seconds": self.seconds, "notes": self.notes}


def timed_runs(rows: Mapping[str, PlannedRow], device: str) -> Iterator[RunEstimate]:
    counted: set[Path] = set()
    for name, row in rows.items():
        left = {run.folder.path for run in row.runs if not run.finished} - counted
        seconds = estimate_seconds(row.cfg, device) if left else 0
        for run in row.runs:
            own = seconds if run.folder.path in left else 0
            yield RunEstimate(name, row.config.stem, run.seed, run.finished, own, run.folder.path in counted)
        counted |= left


def estimate_seconds(cfg: Config, device_name: str | None) -> float:
    """Return the time of a resolved config's whole schedule, with the device to itself.

    A CPU is timed on a part of a batch.
    """
    device, (width, height) = (
        hardware.pick_device(device_name),
        stock.nominal_size(cfg) if is_stock(cfg) else cfg.size,
    )
    hardware.tune_process(device, 0)
    precision = getattr(torch, hardware.pick_precision(cfg.precision or "float32", device))
    count = cfg.train_dataloader.batch_size
    if device.type == "cpu":
        count = min(count, max(_MOST_CPU_PIXELS // (width * height), 2))
    model, dataset = build_model(cfg).to(device), training_set(cfg)
    settings = dict(cfg.train_dataloader.get("collate_fn", {"type": "pseudo_collate"}))
    collate = FUNCTIONS.get(settings.pop("type"))
    samples = [dataset[index % len(dataset)] for index in range(count)]

    times: list[float] = []
    while len(times) < 2 or (sum(times) < 1 and len(times) < 5):
        batch, start = collate(copy.deepcopy(samples), **settings), time.perf_counter()
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            loss, _ = model.parse_losses(model(**model.data_preprocessor(batch, True), mode="loss"))
        loss.backward()
        loss.item()  # waits for a GPU
        times.append(time.perf_counter() - start)
    return min(times) / count * len(dataset) * cfg.train_cfg.max_epochs * _VALIDATION
