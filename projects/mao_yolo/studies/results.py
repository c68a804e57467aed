"""Finished runs as the figures of `results.json`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from statistics import stdev
from typing import Any

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.machine import describe_machine
from mao_yolo.evaluation import evaluate, match
from mao_yolo.evaluation.differences import Blocks, differences
from mao_yolo.evaluation.protocols.coco import SIZES
from mao_yolo.evaluation.scores import mean_of_known
from mao_yolo.evaluation.stored import load_detections
from mao_yolo.models.cost import measure
from mao_yolo.reports.history import read_history, read_run_file
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.speed import time_detectors
from mao_yolo.studies.plan import Run
from mao_yolo.studies.table import Study

VERSION = 1


@dataclass(frozen=True)
class Finished:
    """A row's finished runs, at least one, and how they are scored."""

    split: Split
    protocol: str
    runs: list[Run]


def _means(each: Iterable[Mapping[str, float | None]]) -> dict[str, float | None]:
    listed = list(each)
    return {key: mean_of_known(one[key] for one in listed) for key in listed[0]}


def _mean_history(runs: list[Run]) -> list[dict[str, Any]]:
    epochs = zip(*(read_history(run.folder.path) for run in runs), strict=True)
    return [
        {"epoch": same[0]["epoch"]}
        | {
            key: round(float(np.mean([e[key] for e in same if key in e])), 5)
            for key in ("loss", "mAP50")
            if key in same[0]
        }
        for same in epochs
    ]


def _accuracy(row: Finished, blocks: Blocks | None) -> tuple[dict[str, Any], np.ndarray]:
    """The row's scores, and `Blocks.scores` for each seed."""
    seeds, classes, sizes, left_out = {}, [], [], []
    for run in row.runs:
        detections = load_detections(run.detections)
        scores = (matched := match(row.split, detections, row.protocol)).scores()
        seeds[str(run.seed)] = scores.map50
        classes.append({each.name: each.ap for each in scores.classes})
        by_size = evaluate(row.split, detections, "coco").summary
        sizes.append({size: by_size[f"mAP_{size}"] for size in SIZES})
        left_out.append(blocks.scores(row.split, matched) if blocks else [scores.map50])
    return {
        "split": row.split.name,
        "images": len(row.split),
        "protocol": row.protocol,
        "mAP50": mean_of_known(seeds.values()),
        "spread": stdev(seeds.values()) if len(seeds) > 1 else None,
        "seeds": seeds,
        "per_class": _means(classes),
        "per_size": _means(sizes),
    }, np.array(left_out)


def _training(row: Finished) -> dict[str, Any]:
    checkpoint = Checkpoint.load(row.runs[0].folder.last)
    card, stored = checkpoint.card, [read_run_file(run.folder.result) for run in row.runs]
    cost = measure(checkpoint.build_model(), card.mapping.canvas_wh)
    first = read_history(row.runs[0].folder.path)
    return {
        **{
            "canvas": card.mapping.canvas_wh,
            "mapping": card.mapping.to_dict()["kind"],
            "epochs": checkpoint.epoch,
        },
        **{"parameters": cost.parameters, "fp16_bytes": cost.fp16_bytes, "gflops": cost.gflops},
        **{key: stored[0][key] for key in ("pretrained", "train_split", "train_images")},
        "training_minutes": sum(epoch["seconds"] for epoch in first) / 60,
        "machines": [dict(items) for items in dict.fromkeys(tuple(s["machine"].items()) for s in stored)],
        "history": _mean_history(row.runs),
    }


def _speeds(rows: Mapping[str, Finished], device: str | None, backend: str | None) -> dict[str, Any]:
    """Each row's first seed, with all taking turns on the same few images."""
    images = next(iter(rows.values())).split.annotations
    frames = [Frame.of(each.image) for each in images[:: len(images) // 8 + 1] if each.image]
    detectors = [Detector(row.runs[0].folder.last, device, backend=backend) for row in rows.values()]
    timed = time_detectors(detectors, frames, seconds=1 if len(rows) > 1 else 0.3)
    keys = ("fps", "backend", "device", "dtype", "threads")
    return {name: {key: speed[key] for key in keys} for name, speed in zip(rows, timed, strict=True)}


def gather(
    study: Study, rows: Mapping[str, Finished], device: str | None, backend: str | None
) -> dict[str, Any]:
    """Rows of the study that are not in `rows` have no figures of ours."""
    blocks = Blocks.of(row.split for row in rows.values()) if len(rows) > 1 else None
    figures: dict[str, dict[str, Any]] = {
        name: {"name": name, **asdict(row)} for name, row in study.rows.items()
    }
    scores, speeds = {}, _speeds(rows, device, backend)
    for name, row in rows.items():
        accuracy, scores[name] = _accuracy(row, blocks)
        figures[name] |= accuracy | _training(row) | {"speed": speeds[name]}

    baseline, *others = study.rows
    effects = [({"name": factor}, weights) for factor, weights in study.main_effects().items()]
    wanted = [(figures[name], {name: 1.0, baseline: -1.0}) for name in others] + effects
    wanted = [(owner, weights) for owner, weights in wanted if weights.keys() <= rows.keys()]
    if blocks:
        found = differences(scores, [weights for _, weights in wanted], blocks)
        for (owner, _), difference in zip(wanted, found, strict=True):
            owner["difference"] = asdict(difference)
    return {
        **{"version": VERSION, "study": study.name, "title": study.title, "paper": study.paper},
        "rows": list(figures.values()),
        "main_effects": [effect for effect, _ in effects],
        "blocks": blocks
        and {"count": len(blocks.sizes), "by_drive": blocks.by_drive, "effective": blocks.effective},
        "timed_on": describe_machine(device),
    }
