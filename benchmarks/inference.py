"""Inference on the CPU: against the peers, against the machine, and what exporting costs in accuracy.

    pip install -e .[peers]
    python benchmarks/inference.py --data KITTI_FOLDER YOLOV5_N_CHECKPOINT [MORE CHECKPOINTS] [--only PART]

Contenders take turns within one run, so only its ratios carry over to another machine.
For a GPU, `mao-yolo benchmark --device cuda` times the same stages.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
import peers

from mao_yolo import Detector
from mao_yolo.core.resampling import size_of
from mao_yolo.data import open_dataset
from mao_yolo.evaluation import evaluate
from mao_yolo.runtime.frames import DRAFT, Frame
from mao_yolo.runtime.scoring import dataset_for, score_model
from mao_yolo.runtime.speed import time_detectors


def command(*words: Any) -> dict[str, Any]:
    line = [sys.executable, "-m", "mao_yolo", *map(str, words), "--json"]
    done = subprocess.run(line, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def export(args: argparse.Namespace, checkpoint: Path, kind: str, *flags: str) -> Path:
    out = args.work / f"{args.checkpoints.index(checkpoint)}_{kind}{''.join(flags)}"
    if not out.exists():
        command("export", checkpoint, "--format", kind, "--data", args.data, "--out", out, *flags)
    return out


def _race(args: argparse.Namespace, sources: dict[str, Path]) -> dict[str, dict[str, list[float]]]:
    """Each measure's values for each contender."""
    int8 = export(args, args.checkpoints[0], "openvino", "--int8")
    libraries = {"ours": peers.ours, "MMYOLO": peers.stock, "Ultralytics": peers.ultralytics}
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        given = args.files[::14], args.checkpoints[0], int8, args.work
        entries = {
            f"{owner}: {name}": (process, name)
            for owner, library in libraries.items()
            for process, name in peers.entered(stack, library, *given)
        }
        values["ms"] = dict(zip(entries, peers.in_turns([*entries.values()], 3 * args.rounds), strict=True))
        for measure, path in list(sources.items()) * args.rounds:
            for title, (process, name) in entries.items():
                process.submit(peers.throughput, name, args.work / "few").result()
                values[measure][title] += process.submit(peers.throughput, name, path).result()
    return values


def race(args: argparse.Namespace) -> None:
    """Latency and throughput beside stock MMYOLO and Ultralytics."""
    sources = {"JPEGs/s": args.work / "val", "video FPS": args.work / "val.mp4"}
    for folder, files in ((sources["JPEGs/s"], args.files), (args.work / "few", args.files[:8])):
        folder.mkdir()
        for file in files:
            shutil.copy(file, folder)
    video = cv2.VideoWriter(str(sources["video FPS"]), cv2.VideoWriter.fourcc(*"mp4v"), 10, (1242, 374))
    for file in args.files:
        video.write(cv2.resize(cv2.imread(str(file)), (1242, 374)))
    video.release()

    values = _race(args, {} if args.latency_only else sources)
    print(f"{'medians':42}" + "".join(f"{measure:>12}" for measure in values) + "      ms p10")
    for title, times in values["ms"].items():
        cells = [median(own[title]) if own[title] else None for own in values.values()]
        cells.append(np.percentile(times, 10) if times else None)
        print(f"{title:42}" + "".join(f"{cell:12.1f}" if cell else f"{'-':>12}" for cell in cells))
    for measure, own in values.items():
        speeds = {k: 1 / median(v) if measure == "ms" else median(v) for k, v in own.items() if v}
        theirs = {title: speed for title, speed in speeds.items() if title.startswith("Ultralytics")}
        rivals = [title for title in speeds if title.startswith("MMYOLO")]
        rivals += [max((t for t in theirs if "INT8" not in t), key=theirs.get), max(theirs, key=theirs.get)]
        for rival in dict.fromkeys(rivals):
            ratios = ", ".join(
                f"{k} {speeds[f'ours: {k}'] / speeds[rival]:.2f}x" for k in ("default", "INT8")
            )
            print(f"{measure}, against {rival}: {ratios}")


def stages(args: argparse.Namespace) -> None:
    """The share of a frame that is not the network."""
    frames = [Frame.of(file) for file in args.files[::14]]
    for checkpoint in args.checkpoints:
        (row,) = time_detectors([Detector(checkpoint, "cpu")], frames)
        pre, post = row["preprocess_ms"], row["postprocess_ms"]
        print(f"{checkpoint}: {pre:.2f} + {post:.2f} of {row['ms']:.1f} ms, {(pre + post) / row['ms']:.1%}")


def efficiency(args: argparse.Namespace) -> None:
    """The papers' models, with random weights, against the best float32 matrix product of NumPy and torch."""
    import torch

    from mao_yolo.engine.config import find_config
    from mao_yolo.engine.untrained import untrained

    def product_rate() -> float:
        square, fastest = np.random.default_rng(0).random((2048, 2048), np.float32), []
        for matrix in (square, torch.from_numpy(square)) * 3:
            time.sleep(0.2)
            start = time.perf_counter()
            matrix @ matrix
            fastest.append(time.perf_counter() - start)
        time.sleep(0.2)
        return 2 * 2048**3 / min(fastest) / 1e9

    frames = [Frame.of(file) for file in args.files[:4]]
    for config in ("mao_yolov5_s_voc", "xcl_yolo_s_kitti"):
        untrained(find_config(config), {}).save(path := args.work / f"{config}.pth")
        detector, gflops = Detector(path, "cpu"), command("info", config)["gflops"]
        turns = [
            (product_rate(), time_detectors([detector], frames, 1)[0]["fps"]) for _ in range(args.rounds)
        ]
        machine, fps = max(rate for rate, _ in turns), median(fps for _, fps in turns)
        print(
            f"{config}: {gflops:.1f} GFLOPs at {fps:.1f}/s, {gflops * fps / machine:.0%} of {machine:.0f}/s"
        )


def start(args: argparse.Namespace) -> None:
    """Seconds from starting `mao-yolo predict` on one image to its exit."""
    checkpoint = args.checkpoints[0]
    models = {kind: export(args, checkpoint, kind) for kind in ("openvino", "onnx")}
    for name, model in (models | {"checkpoint, once converted": checkpoint}).items():
        times = []
        for _ in range(6):
            began = time.perf_counter()
            command("predict", model, args.files[0], "--device", "cpu")
            times.append(time.perf_counter() - began)
        print(f"{name}: {median(times[1:]):.2f} s")


def accuracy(args: argparse.Namespace) -> None:
    """mAP50 on the val frames, in torch and exported."""
    for checkpoint in args.checkpoints:
        models = {"torch": (checkpoint, "--backend", "torch", "--device", "cpu")}
        for kind in ("openvino", "onnx"):
            models[kind] = (export(args, checkpoint, kind),)
            models[f"{kind} INT8"] = (export(args, checkpoint, kind, "--int8"),)
        flags = "--data", args.data, "--split", "val", "--out", args.work / "test", "--overwrite"
        scores = (
            f"{name} {100 * command('test', *words, *flags)['mAP50']:.2f}" for name, words in models.items()
        )
        dataset = dataset_for((tuned := Detector(checkpoint, "cpu")).card, args.data)
        served = score_model(tuned, dataset.split("val"), dataset.protocol).scores.map50
        print(f"{checkpoint}: {', '.join(scores)}, openvino tuned {100 * served:.2f}")


def resampling(args: argparse.Namespace) -> None:
    """mAP50 and time of the ways from a JPEG to the canvas, for a model that was trained on the first."""
    detector = Detector(args.checkpoints[0], "cpu")
    mapping, dataset = detector.card.mapping, dataset_for(detector.card, args.data)
    split = dataset.split("val")

    def shrunk(file: Path, interpolation: int) -> Frame:
        image = cv2.imread(str(file))
        return Frame(
            cv2.resize(image, mapping.place(size_of(image)).fitted_wh, interpolation=interpolation),
            size_of(image),
        )

    ways = {
        "bilinear": lambda file: shrunk(file, cv2.INTER_LINEAR),
        "area": lambda file: shrunk(file, cv2.INTER_AREA),
        "nearest": lambda file: shrunk(file, cv2.INTER_NEAREST),
        "--draft": lambda file: Frame.reduced(file, mapping, DRAFT),
    }
    for name, load in ways.items():
        began = time.process_time()
        placed = [detector.preprocess(load(file)) for file in args.files]
        cost = (time.process_time() - began) / len(placed) * 1000
        scoring, run = detector.card.suppression, detector.backend.run
        found = [
            detector.postprocess(run(canvas, scoring), placement, scoring) for canvas, placement in placed
        ]
        print(
            f"{name}: mAP50 {100 * evaluate(split, found, dataset.protocol).map50:.2f}, {cost:.2f} ms of CPU"
        )


PARTS = {part.__name__: part for part in (race, stages, efficiency, start, accuracy, resampling)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkpoints", nargs="+", type=lambda text: Path(text).absolute())
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--latency-only", action="store_true", help="leave the folder and video out of the race"
    )
    args = parser.parse_args()
    args.files = [annotation.image for annotation in open_dataset(args.data).split("val").annotations]
    with tempfile.TemporaryDirectory() as folder:
        args.work = Path(folder)
        os.environ["MAO_YOLO_CACHE"] = str(args.work / "cache")
        for name in args.only:
            print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
            PARTS[name](args)


if __name__ == "__main__":
    main()
