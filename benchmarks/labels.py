"""How fast data sets are read and checked, and how start-up grows with their size.

    python benchmarks/labels.py [--data DIR]

DIR holds `oracles/{voc07,kitti}.tar.gz` and the folders `kitti`, `voc`, `bccd` and `gtsdb`. Without it only
the growth is measured. The first two tables time whole processes, start-up included.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from mao_yolo import api
from mao_yolo.core.images import read_image
from mao_yolo.data import open_dataset
from mao_yolo.data.archives import unpack
from mao_yolo.data.fingerprints import fingerprint, stack
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.related import find_relations
from mao_yolo.data.splitter import SHARES, Splitter
from mao_yolo.reports.tables import print_table

CHECK = ("-m", "mao_yolo", "check")
OPEN = (
    "-c",
    "import sys, mao_yolo.data as d; s = d.open_dataset(sys.argv[1]); s.split('train'); s.split('val')",
)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


def measure(*arguments: str | Path, repeats: int) -> Cost:
    """The median run of a Python process."""
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {arguments}")
        costs.append(
            Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)
        )
    return sorted(costs)[repeats // 2]


def checking(data: Path, scratch: Path, repeats: int) -> None:
    rows = {}
    for name in ("kitti", "voc07"):
        unpack(data / "oracles" / f"{name}.tar.gz", scratch / name)
        rows[f"check --labels-only, {name}"] = measure(
            *CHECK, scratch / name, "--labels-only", repeats=repeats
        )
    rows["check, kitti"] = whole = measure(*CHECK, data / "kitti", repeats=repeats)
    passes = []
    for _ in range(repeats):
        start = np.array([time.perf_counter(), time.process_time()])
        for path in (data / "kitti/training/image_2").iterdir():
            cv2.imread(str(path))
        passes.append([time.perf_counter(), time.process_time()] - start)
    wall, cpu = np.median(passes, axis=0)
    note = (
        f"A bare cv2.imread loop over kitti takes {wall:.2f} s. check takes {whole.seconds / wall:.2f} "
        f"times as long, and {whole.cpu_seconds / cpu:.2f} times the CPU time."
    )
    print_table(
        "Checking", ("", "s", "CPU s", "MB"), [(name, *cost) for name, cost in rows.items()], notes=[note]
    )


def comparing(folders: list[Path], repeats: int) -> None:
    """A full `check` in this process, and the part of it that goes to copies and neighbouring frames."""
    rows = []
    for folder in folders:
        samples = open_dataset(folder).source.samples
        whole, added = [], []
        for _ in range(repeats):
            whole.append(cpu_seconds(api.check, folder)[0])
            prints = [cpu_seconds(fingerprint, read_image(each.image)) for each in samples if each.image]
            finding = cpu_seconds(find_relations, samples, stack([row for _, row in prints]))[0]
            added.append(finding + sum(seconds for seconds, _ in prints))
        total, part = np.median(whole), np.median(added)
        rows.append((folder.name, len(samples), total, part, f"{part / (total - part):.0%}"))
    print_table("Comparing images in a full check", ("", "images", "CPU s", "of which", "added"), rows)


def cpu_seconds(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def made_up_fingerprints(kind: str, count: int) -> np.ndarray:
    """Unrelated photos with a copy among every 50, or frames of one scene in which three things move."""
    rng = np.random.default_rng(0)
    prints = np.repeat(fingerprint(np.zeros((480, 640, 3), np.uint8))[None], count, axis=0)
    if kind == "photos":
        prints[:, :256] = rng.integers(0, 256, (count, 256), np.uint8)
        prints[1::50] = prints[:-1:50]
    else:
        prints[:, :256] = rng.integers(60, 200, 256)
        for place in np.cumsum(rng.normal(0, 0.3, (3, count)), axis=1):
            cell, share = (place // 1 % 255).astype(int), place % 1
            prints[np.arange(count), cell] -= (20 * (1 - share)).astype(np.uint8)
            prints[np.arange(count), cell + 1] -= (20 * share).astype(np.uint8)
    return prints


def splitting(counts: list[int]) -> None:
    rows = []
    for kind in ("photos", "fixed camera"):
        for count in counts:
            prints = made_up_fingerprints(kind, count)
            samples = [SampleFiles(key := f"{n:06}", key, Path(f"{key}.xml"), None) for n in range(count)]
            finding, splitter = cpu_seconds(Splitter, Path(), samples, prints, SHARES)
            seconds = finding + cpu_seconds(splitter.split, 0)[0]
            rows.append((kind, count, seconds, round(seconds / count * 1e6)))
    header = "", "images", "CPU s", "CPU µs per image"
    print_table("Relating and splitting images, given their fingerprints", header, rows)


def generate(folder: Path, count: int) -> None:
    """A KITTI folder of tiny images, all different, with five boxes each."""
    rng = np.random.default_rng(0)
    rows = "".join(f"class{n} 0 0 0 {n + 2} 8 {n + 30} 40 0 0 0 0 0 0 0\n" for n in range(5))
    for kind in ("images", "labels"):
        (folder / kind).mkdir(parents=True)
    for index in range(count):
        picture = cv2.resize(rng.integers(0, 256, (8, 8, 3), np.uint8), (64, 64))
        cv2.imwrite(str(folder / f"images/{index:06}.jpg"), picture)
        (folder / f"labels/{index:06}.txt").write_text(rows)


def growth(scratch: Path, counts: list[int], formats: list[str]) -> None:
    rows = []
    for count in counts if formats else ():
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            top = Path(name)
            generate(top / "kitti", count)
            measure("-m", "mao_yolo", "split", top / "kitti", repeats=1)
            for format in formats:
                if format != "kitti":
                    # In a process of its own, or the measured ones would inherit its peak memory.
                    options = "--to", format, "--out", top / format, "--link"
                    measure("-m", "mao_yolo", "convert", top / "kitti", *options, repeats=1)
                cost = measure(*OPEN, top / format, repeats=1)
                rows.append((format, count, *cost, round(cost.cpu_seconds / count * 1e6)))
    header = "format", "images", "s", "CPU s", "MB", "CPU µs per image"
    print_table("Opening a synthetic, split data set and reading train and val", header, sorted(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=os.environ.get("MAO_YOLO_TEST_DATA"))
    parser.add_argument("--counts", type=int, nargs="*", default=[1000, 10_000, 100_000])
    parser.add_argument("--formats", nargs="*", default=["kitti", "voc", "yolo", "coco"])
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MAO_YOLO_CACHE"] = scratch
        if args.data:
            checking(args.data, Path(scratch), args.repeats)
        growth(Path(scratch), args.counts, args.formats)
        if args.data:  # last, since the processes above would inherit this one's peak memory
            comparing([args.data / name for name in ("kitti", "voc", "bccd", "gtsdb")], args.repeats)
        splitting(args.counts)


if __name__ == "__main__":
    main()
