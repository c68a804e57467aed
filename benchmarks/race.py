"""Accuracy and speed of `focus_n` beside Ultralytics' YOLOv5nu, on two cameras.

    pip install -e .[peers]
    python benchmarks/race.py --kitti DIR --gtsdb DIR --pretrained yolov5n.pt --work-dir DIR

Both start from that file's backbone and neck with a random predictor. All runs together take about eight
hours on two cores. Started again, it keeps the finished ones. The timing at the end needs a quiet machine.
"""

import argparse
import json
import multiprocessing
import os
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path
from statistics import mean, median
from typing import Any

import peers
import race_ultralytics

from mao_yolo import Detector, api
from mao_yolo.core.annotations import Split
from mao_yolo.core.suppression import Suppression
from mao_yolo.data import open_dataset
from mao_yolo.data.canvas import canvas_for
from mao_yolo.data.convert import convert_dataset
from mao_yolo.data.presets import PRESETS
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.runtime.scoring import score_model

Row = dict[str, Any]
MEASURES = ("mAP", "mAP50", "mAP_small", "mAP_medium", "mAP_large")
UNTRAINED = ("yolo11n", "yolo26n")


@dataclass(frozen=True)
class Camera:
    name: str
    folder: Path
    config: str
    peer_epochs: int
    detail: float
    """The `focus.detail` at which we take about the peer's time."""

    @property
    def val(self) -> Split:
        return open_dataset(self.folder).split("val")

    @property
    def peer_canvas(self) -> tuple[int, int]:
        return canvas_for([each.size_wh for each in self.val.annotations], 640)


def ours(camera: Camera, seed: int, folder: Path, args: argparse.Namespace, detail: float = 1) -> Row:
    if not (folder / "result.json").exists():
        apart(_train, camera, seed, folder, args.work_dir / "no_predictor.pth", detail)
    detector = Detector(folder / "last.pth", "cpu", half=False, tune=False)
    scores = figures(score_model(detector, camera.val, "coco"))
    return {"canvas": detector.mapping.canvas_wh, "model": str(folder / "last.pth"), "ours": True, **scores}


def _train(camera: Camera, seed: int, folder: Path, start: Path, detail: float) -> None:
    options = {"focus.detail": detail, "train_cfg.val_interval": 1000}
    settings = {"data": camera.folder, "seed": seed, "device": "cpu", "report": False, "cfg_options": options}
    resume = (folder / "last.pth").exists()
    api.train(camera.config, pretrained=start, work_dir=folder, resume=resume, **settings)


def ours_in_detail(camera: Camera, seed: int, folder: Path, args: argparse.Namespace) -> Row:
    return ours(camera, seed, folder, args, camera.detail)


def theirs(camera: Camera, seed: int, folder: Path, args: argparse.Namespace, tuned: bool = True) -> Row:
    if not (data := args.work_dir / camera.name / "yolo").exists():
        class_map = PRESETS[camera.name].class_map if camera.name in PRESETS else None
        convert_dataset(camera.folder, data, "yolo", class_map=class_map)
    if not (folder / "last.pt").exists():
        shutil.rmtree(folder, ignore_errors=True)
        settings = args.pretrained, camera.peer_epochs, tuned, seed
        apart(race_ultralytics.train, folder, data / "data.yaml", *settings)
    val, canvas = camera.val, camera.peer_canvas
    model = apart(race_ultralytics.export, folder, "last.pt", canvas)
    found = apart(race_ultralytics.detect, Path(model), val, canvas, Suppression())
    return {"canvas": canvas, "model": model, **figures(ScoredSplit.of(val, found, "coco"))}


def theirs_untuned(camera: Camera, seed: int, folder: Path, args: argparse.Namespace) -> Row:
    return theirs(camera, seed, folder, args, tuned=False)


ENTRIES = {
    "YOLOv5nu": theirs,
    "YOLOv5nu defaults": theirs_untuned,
    "focus_n": ours,
    "focus_n detail": ours_in_detail,
}


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def figures(scored: ScoredSplit) -> Row:
    return scored.coco.summary | {"mAP50": scored.scores.map50}


def without_predictor(pretrained: Path, out: Path) -> None:
    import torch

    from mao_yolo.models.weights.reading import read_weights

    tensors = read_weights(pretrained).tensors
    torch.save({"state_dict": {k: v for k, v in tensors.items() if not k.startswith("bbox_head.")}}, out)


def scored_runs(camera: Camera, args: argparse.Namespace) -> list[Row]:
    """The runs that are finished already, and those that --only asks for."""
    rows = []
    for (name, run), seed in product(ENTRIES.items(), range(args.seeds)):
        folder = args.work_dir / camera.name / f"{name}_{seed}".replace(" ", "_")
        title, file = f"{camera.name} {name} seed {seed}", folder.with_suffix(".json")
        if not file.exists() and re.search(args.only, title):
            print(f"Running {title}.", flush=True)
            about = {"data": camera.name, "name": name, "seed": seed}
            file.write_text(json.dumps(about | run(camera, seed, folder, args)))
        rows += [json.loads(file.read_text())] if file.exists() else []
    return rows


def untrained_runs(camera: Camera, args: argparse.Namespace) -> list[Row]:
    val, canvas, rows = camera.val, camera.peer_canvas, []
    for name in UNTRAINED:
        folder = args.work_dir / camera.name / name
        if not (model := folder / f"{name}_openvino_model").exists():
            apart(race_ultralytics.export_untrained, folder, name, val, canvas)
        rows.append({"data": camera.name, "name": name, "canvas": canvas, "model": str(model)})
    return rows


def our_contenders(work: Path, models: dict[str, Any]) -> dict[Any, peers.Contender]:
    return {file: (Detector(file, "cpu"), None) for file in models}


def add_times(rows: list[Row], camera: Camera, args: argparse.Namespace) -> None:
    """Milliseconds from array to boxes under each side's defaults, with every model taking turns."""
    annotations = camera.val.annotations
    files = [each.image for each in annotations[:: len(annotations) // 32]]
    with ExitStack() as stack:
        entries = []
        for is_ours, library in ((True, our_contenders), (False, race_ultralytics.contenders)):
            models = {row["model"]: row["canvas"] for row in rows if row.get("ours", False) == is_ours}
            entries += peers.entered(stack, library, files, args.work_dir, models)
        times = {name: own for (_, name), own in zip(entries, peers.in_turns(entries, 8), strict=True)}
    for row in rows:
        own = times[row.pop("model")]
        row |= {"ms": median(own), "mean_ms": mean(own)}


def show(rows: list[Row]) -> None:
    print("| Data | Model | Canvas | Seeds |", " | ".join(MEASURES), "| ms |")
    for (data, name), group in groupby(rows, lambda row: (row["data"], row["name"])):
        same = list(group)
        scores = (f"{100 * mean(x[k] for x in same):.1f}" if same[0].get(k) else "" for k in MEASURES)
        cells = data, name, "{}x{}".format(*same[0]["canvas"]), len(same), *scores
        print("|", " | ".join(map(str, cells)), f"| {mean(row['ms'] for row in same):.2f} |")


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for flag in ("--kitti", "--gtsdb", "--pretrained", "--work-dir"):
        parser.add_argument(flag, type=absolute, required=True)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", default="", metavar="REGEX", help='as "kitti focus_n seed 0"')
    parser.add_argument("--no-timing", action="store_true")
    args = parser.parse_args()
    os.environ["MAO_YOLO_CACHE"] = str(args.work_dir / "cache")
    cameras = (
        Camera("kitti", args.kitti, "focus_n_kitti", 25, 2),
        Camera("gtsdb", args.gtsdb, "focus_n", 15, 1.5),
    )
    for camera in cameras:
        (args.work_dir / camera.name).mkdir(parents=True, exist_ok=True)
    if not (start := args.work_dir / "no_predictor.pth").exists():
        apart(without_predictor, args.pretrained, start)

    runs = {camera: scored_runs(camera, args) + untrained_runs(camera, args) for camera in cameras}
    if not args.no_timing:
        for camera, rows in runs.items():
            add_times(rows, camera, args)
        rows = [row for own in runs.values() for row in own]
        (args.work_dir / "race.json").write_text(json.dumps({"version": 3, "runs": rows}, indent=1) + "\n")
        show(rows)


if __name__ == "__main__":
    main()
