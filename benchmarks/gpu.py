"""Checks and times a GPU in about ten minutes, offline, on generated road scenes.

    python benchmarks/gpu.py                 # on the first GPU
    python benchmarks/gpu.py --device cpu    # shrunk, to see that the script works

It runs the tests that need a GPU, trains XCL-YOLO-s and MAO-YOLOv5-s briefly from random weights, and times
training and prediction beside stock MMYOLO and, if it is installed, Ultralytics. Every measurement has a
process and a time limit of its own, so one that fails costs only its own row.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
STOCK = "mmyolo::yolov5/yolov5_{}-v61_syncbn_fast_8xb16-300e_coco.py"


class Scale(NamedTuple):
    width: str
    side: int
    images: int
    batch: int
    seconds: int
    """The time limit of one measurement."""


FULL, SHRUNK = Scale("s", 640, 512, 16, 85), Scale("n", 128, 16, 4, 300)


def latency_ms(detect: Callable[[Any], Any], work: Path) -> float:
    """The median time from an array to boxes in main memory, once warm."""
    import cv2

    images, times = [cv2.imread(str(file)) for file in sorted(work.glob("scenes/**/*.jpg"))[:8]], []
    for number in range(60):
        start = time.perf_counter()
        detect(images[number % len(images)])
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[10:])


def openmmlab(config: str, work: Path, device: str, scale: Scale) -> dict[str, float]:
    """One of our configs, or MMYOLO's own with its own pipeline, loader and predictor."""
    from mao_yolo import Detector, api

    settings = {"size": scale.side, "batch_size": scale.batch, "device": device, "amp": True, "report": False}
    workers = {"train_dataloader.num_workers": 0, "val_dataloader.num_workers": 0} if device == "cpu" else {}
    folder = tempfile.mkdtemp(dir=work)
    run = api.train(
        config,
        data=work / "scenes",
        epochs=3,
        pretrained="none",
        work_dir=folder,
        cfg_options=workers,
        **settings,
    )
    detector = Detector(run.checkpoint, device, config=run.config)
    return {"images_per_second": run.metrics["images_per_second"], "ms": latency_ms(detector, work)}


def ultralytics(config: str, work: Path, device: str, scale: Scale) -> dict[str, float]:
    """It trains in mixed precision on a GPU, but without its check for that, which downloads a model."""
    from peers import import_ultralytics

    from mao_yolo import api

    api.convert(work / "scenes", to="yolo", out=work / "yolo", link=True)
    peer = import_ultralytics(work)
    import_module("ultralytics.engine.trainer").check_amp = lambda model: device != "cpu"
    model, place = peer.YOLO(config), device.removeprefix("cuda:")
    settings = {"imgsz": scale.side, "device": place, "verbose": False}
    model.train(
        data=work / "yolo/data.yaml",
        epochs=3,
        batch=scale.batch,
        cache=True,
        val=False,
        plots=False,
        pretrained=False,
        project=work / "peer",
        **settings,
    )
    with (model.trainer.save_dir / "results.csv").open() as file:
        first, second, _ = (
            float(row["time"]) for row in csv.DictReader(file)
        )  # the last epoch also validates
    ms = latency_ms(lambda image: model.predict(image, half=device != "cpu", **settings)[0].boxes.cpu(), work)
    return {"images_per_second": scale.images / (second - first), "ms": ms}


def apart(command: list[Any], seconds: int) -> tuple[bool, str]:
    """Run a command, and return whether it worked and the last line that it printed."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds, cwd=ROOT)
    except subprocess.TimeoutExpired:
        return False, f"stopped after {seconds} seconds"
    lines = (done.stderr if done.returncode and done.stderr.strip() else done.stdout).strip().splitlines()
    return not done.returncode, lines[-1] if lines else f"status {done.returncode}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--device", default="cuda:0")
    parser.add_argument("--call", nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    scale = SHRUNK if args.device == "cpu" else FULL
    if args.call:
        library, config, work = args.call
        print("\n" + json.dumps(globals()[library](config, Path(work), args.device, scale)))
        return 0

    from mao_yolo.data.synthetic import write_scenes
    from mao_yolo.engine.machine import describe_machine

    print(*describe_machine(args.device).values(), sep="\n")
    passed, summary = apart([sys.executable, "-m", "pytest", "-q", "-m", "gpu"], 2 * scale.seconds)
    print(f"Tests that need a GPU: {summary}", flush=True)
    rows = {
        "XCL-YOLO": ("openmmlab", f"xcl_yolo_{scale.width}_kitti"),
        "MAO-YOLOv5": ("openmmlab", f"mao_yolov5_{scale.width}_voc"),
        "YOLOv5, ours": ("openmmlab", f"yolov5_{scale.width}_kitti"),
        "YOLOv5, stock MMYOLO": ("openmmlab", STOCK.format(scale.width)),
    } | (
        {"YOLOv5u, Ultralytics": ("ultralytics", f"yolov5{scale.width}.yaml")}
        if find_spec("ultralytics")
        else {}
    )
    title = f"Width {scale.width}, {scale.side}x{scale.side}"
    print(f"{title:24}  training, images/s  array to boxes, ms")
    with tempfile.TemporaryDirectory() as work:
        write_scenes(Path(work, "scenes"), {"train": scale.images, "val": 16}, (scale.side, scale.side))
        for name, call in rows.items():
            worked, line = apart(
                [sys.executable, __file__, "--device", args.device, "--call", *call, work], scale.seconds
            )
            figures = (
                "{images_per_second:20.1f}{ms:20.2f}".format(**json.loads(line))
                if worked
                else f"failed: {line}"
            )
            print(f"{name:24}{figures}", flush=True)
            passed &= worked
    return int(not passed)


if __name__ == "__main__":
    raise SystemExit(main())
