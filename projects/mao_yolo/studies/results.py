"""Turns a study's finished runs into the figures of `results.json`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import stdev
from typing import Any

from mao_yolo.core.annotations import Split
from mao_yolo.engine.machine import describe_machine
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.evaluation import ScoredSplit, evaluate
from mao_yolo.evaluation.differences import Blocks, BySeed, differences, match_for
from mao_yolo.evaluation.protocols.coco import SIZES
from mao_yolo.evaluation.scores import mean_of_known
from mao_yolo.evaluation.stored import load_detections
from mao_yolo.reports.history import read_history, read_run_file
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.speed import time_detectors
from mao_yolo.studies.curves import levelling, mean_history
from mao_yolo.studies.plan import Run
from mao_yolo.studies.table import Study

VERSION = 3
"""Version 2 has unpaired intervals and no `curve`. Version 1 also has no `measure`, and is all in mAP50."""
_TIMED_IMAGES = 8
_RUN_KEYS = (
    *("canvas", "mapping", "epochs", "parameters", "fp16_bytes", "gflops"),
    *("pretrained", "train_split", "train_images", "training_minutes"),
)


@dataclass(frozen=True)
class FinishedRow:
    """A row's finished runs, at least one, and how they are scored."""

    split: Split
    protocol: str
    runs: list[Run]


def _means(each: Iterable[Mapping[str, float | None]]) -> dict[str, float | None]:
    listed = list(each)
    return {key: mean_of_known(one[key] for one in listed) for key in listed[0]}


def _spread(seeds: Mapping[str, float]) -> float | None:
    return stdev(seeds.values()) if len(seeds) > 1 else None


def _accuracy(row: FinishedRow, blocks: Blocks | None, measure: str) -> tuple[dict[str, Any], BySeed]:
    """The row's scores, and for each seed its `measure` with all blocks of images and without each one."""
    map50s, maps, measured, classes, sizes, left_out = {}, {}, {}, [], [], {}
    for run in row.runs:
        detections = load_detections(run.detections)
        scores = evaluate(row.split, detections, row.protocol)
        coco = ScoredSplit(row.split, detections, scores).coco
        map50s[str(run.seed)], maps[str(run.seed)] = scores.map50, coco.map or 0.0
        measured[str(run.seed)] = scores.map50 if measure == "mAP50" else coco.summary[measure]
        classes.append({each.name: each.ap for each in scores.classes})
        sizes.append({size: coco.summary[f"mAP_{size}"] for size in SIZES})
        if blocks:
            matched = match_for(measure, row.split, detections, row.protocol)
            left_out[run.seed] = blocks.scores(row.split, matched, measure)
    return {
        "split": row.split.name,
        "images": len(row.split),
        "protocol": row.protocol,
        "mAP50": mean_of_known(map50s.values()),
        "spread": _spread(map50s),
        "seeds": map50s,
        "mAP": mean_of_known(maps.values()),
        "spread_mAP": _spread(maps),
        "seeds_mAP": maps,
        "seeds_measure": measured,
        "per_class": _means(classes),
        "per_size": _means(sizes),
    }, left_out


def read_run(folder: RunFolder) -> dict[str, Any]:
    """A finished run's `result.json`, and its `training_minutes`, which leave out validation."""
    minutes = sum(epoch["seconds"] for epoch in read_history(folder.path)) / 60
    return read_run_file(folder.result) | {"training_minutes": minutes}


def _training(row: FinishedRow, measure: str) -> dict[str, Any]:
    """The first seed's model and cost, the machines of all seeds, and their mean curves."""
    first = read_run(row.runs[0].folder)
    machines = [read_run_file(run.folder.result)["machine"] for run in row.runs]
    history = mean_history([read_history(run.folder.path) for run in row.runs])
    return {key: first[key] for key in _RUN_KEYS} | {
        "machines": [machine for index, machine in enumerate(machines) if machine not in machines[:index]],
        "history": history,
        "curve": levelling(history, measure),
    }


def time_on_split(detectors: Sequence[Detector], split: Split, seconds: float) -> list[dict[str, Any]]:
    """Each detector's `fps` and what it ran on. They take turns on the same few images of the split."""
    images = split.annotations[:: len(split) // _TIMED_IMAGES + 1]
    timed = time_detectors(detectors, [Frame.of(each.image) for each in images if each.image], seconds)
    return [{key: speed[key] for key in ("fps", "backend", "device", "dtype", "threads")} for speed in timed]


def _speeds(rows: Mapping[str, FinishedRow], device: str) -> dict[str, Any]:
    """Times each row's first seed."""
    folders = [row.runs[0].folder for row in rows.values()]
    detectors = [Detector(folder.last, device, config=folder.config) for folder in folders]
    return dict(zip(rows, time_on_split(detectors, next(iter(rows.values())).split, 1), strict=True))


def gather(study: Study, rows: Mapping[str, FinishedRow], device: str) -> dict[str, Any]:
    """Scores, times and compares the finished rows. The others get no figures."""
    measure = study.measure
    blocks = Blocks.of((row.split for row in rows.values()), measure) if len(rows) > 1 else None
    figures: dict[str, dict[str, Any]] = {
        name: {"name": name, **asdict(row)} for name, row in study.rows.items()
    }
    scores, speeds = {}, _speeds(rows, device)
    for name, row in rows.items():
        accuracy, scores[name] = _accuracy(row, blocks, measure)
        figures[name] |= accuracy | _training(row, measure) | {"speed": speeds[name]}

    baseline, *others = study.rows
    effects = [({"name": factor}, weights) for factor, weights in study.main_effects().items()]
    wanted = [(figures[name], {name: 1.0, baseline: -1.0}) for name in others] + effects
    wanted = [(owner, weights) for owner, weights in wanted if weights.keys() <= rows.keys()]
    if blocks:
        found = differences(scores, [weights for _, weights in wanted], blocks)
        for (owner, _), difference in zip(wanted, found, strict=True):
            owner["difference"] = asdict(difference)
    return {
        "version": VERSION,
        "measure": measure,
        "study": study.name,
        "title": study.title,
        "paper": study.paper,
        "rows": list(figures.values()),
        "main_effects": [effect for effect, _ in effects],
        "blocks": blocks
        and {"count": len(blocks.sizes), "by_drive": blocks.by_drive, "effective": blocks.effective},
        "timed_on": describe_machine(device),
    }
