"""Times scoring against mmdet's `eval_map`, on all of VOC 2007 test and of KITTI's labelled frames.

    python benchmarks/scoring.py ORACLES

ORACLES is the folder with voc07.tar.gz and kitti.tar.gz. Each time is the median of the repeats.
"""

import argparse
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.data import open_dataset
from mao_yolo.evaluation import evaluate
from mao_yolo.evaluation.results import read_results, write_results
from mao_yolo.reports.tables import print_table

# protocol: archive, data folder, split, preset, form of the result files
SETS = {
    "voc07": ("voc07", "VOCdevkit", "test", "voc", "voc"),
    "kitti": ("kitti", ".", "oracle", "kitti3", "kitti"),
}


def seconds(job: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def tenfold(found: Detections, rng: np.random.Generator) -> Detections:
    """Ten copies of each detection, each moved by a few pixels and with a score of its own."""
    many = found[np.repeat(np.arange(len(found)), 10)]
    boxes = many.boxes + np.tile(rng.normal(0, 2, (len(many), 2)), 2)
    return Detections(boxes, many.scores * rng.uniform(0.5, 1, len(many)), many.class_ids, many.classes)


def mmdet_job(split: Split, detections: list[Detections]) -> Callable[[], tuple]:
    """`eval_map` with its defaults, on the same boxes already in its own layout."""
    import mao_yolo.compat  # noqa: F401, I001
    from mmdet.evaluation.functional import eval_map

    labels = [
        {
            "bboxes": a.boxes[a.wanted],
            "labels": a.labels[a.wanted],
            "bboxes_ignore": a.boxes[a.ignored],
            "labels_ignore": a.labels[a.ignored],
        }
        for a in split.annotations
    ]
    results = [
        [np.c_[one.boxes, one.scores][one.class_ids == label] for label in range(len(split.classes))]
        for one in detections
    ]
    return partial(eval_map, results, labels, eval_mode="11points", logger="silent")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("oracles", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    timed, rng, rows = partial(seconds, repeats=args.repeats), np.random.default_rng(0), []

    with tempfile.TemporaryDirectory() as scratch:
        for protocol, (name, inner, split_name, preset, form) in SETS.items():
            with tarfile.open(args.oracles / f"{name}.tar.gz") as archive:
                archive.extractall(scratch, filter="data")
            data, files = Path(scratch, name, inner), Path(scratch, name, "detections")
            split = open_dataset(data, preset=preset, labels_only=True).split(split_name)
            found = read_results(files, split)
            if protocol == "voc07":
                job = mmdet_job(split, found)
                print(f"mAP: eval_map {job()[0]:.6f}, evaluate {evaluate(split, found, protocol).map50:.6f}")
                rows.append(("eval_map, voc07", sum(map(len, found)), timed(job)))
            many = [tenfold(one, rng) for one in found]
            for detections, path in (
                (found, files),
                (many, write_results(split, many, form, Path(scratch, f"{name}-x10"))),
            ):
                count = sum(map(len, detections))
                command = [sys.executable, "-m", "mao_yolo", "score", "--data", data, "--split", split_name]
                command += ["--detections", path, "--protocol", protocol]
                score = partial(subprocess.run, command, check=True, capture_output=True)
                rows.append(
                    (f"evaluate, {protocol}", count, timed(partial(evaluate, split, detections, protocol)))
                )
                rows.append((f"mao-yolo score, {protocol}", count, timed(score)))

    header = ("job", "detections", "seconds", "times as fast as eval_map")
    print_table("Scoring", header, [(*row, f"{rows[0][2] / row[2]:.1f}") for row in sorted(rows)])


if __name__ == "__main__":
    main()
