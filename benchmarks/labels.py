"""How fast data sets are read and checked, and how start-up grows with their size.

    python benchmarks/labels.py [--data DIR]

DIR holds `oracles/{voc07,kitti}.tar.gz` and `kitti/`. Without it only the growth is measured. Every time is
that of a whole process, start-up included, unless its row says otherwise.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from mao_yolo.data.archives import unpack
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


def generate(folder: Path, count: int) -> None:
    """A KITTI folder of tiny images with five boxes each."""
    picture = cv2.imencode(".jpg", np.zeros((64, 64, 3), np.uint8))[1].tobytes()
    rows = "".join(f"class{n} 0 0 0 {n + 2} 8 {n + 30} 40 0 0 0 0 0 0 0\n" for n in range(5))
    for kind, suffix, content in (("images", "jpg", picture), ("labels", "txt", rows.encode())):
        (folder / kind).mkdir(parents=True)
        for index in range(count):
            (folder / kind / f"{index:06}.{suffix}").write_bytes(content)


def growth(scratch: Path, counts: list[int], formats: list[str]) -> None:
    rows = []
    for count in counts:
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            top = Path(name)
            generate(top / "kitti", count)
            for format in formats:
                if format != "kitti":
                    # In a process of its own, or the measured ones would inherit its peak memory.
                    options = "--to", format, "--out", top / format, "--link"
                    measure("-m", "mao_yolo", "convert", top / "kitti", *options, repeats=1)
                cost = measure(*OPEN, top / format, repeats=1)
                rows.append((format, count, *cost, round(cost.cpu_seconds / count * 1e6)))
    header = "format", "images", "s", "CPU s", "MB", "CPU µs per image"
    print_table("Opening a synthetic data set and reading train and val", header, sorted(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=os.environ.get("MAO_YOLO_TEST_DATA"))
    parser.add_argument("--counts", type=int, nargs="*", default=[1000, 10_000, 100_000])
    parser.add_argument("--formats", nargs="+", default=["kitti", "voc", "yolo", "coco"])
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MAO_YOLO_CACHE"] = scratch
        if args.data:
            checking(args.data, Path(scratch), args.repeats)
        growth(Path(scratch), args.counts, args.formats)


if __name__ == "__main__":
    main()
