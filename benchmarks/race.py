"""Accuracy, speed and training time of `focus_n_kitti`, beside Ultralytics' YOLOv5nu.

    pip install -e .[peers]
    python benchmarks/race.py --data KITTI_FOLDER --pretrained yolov5n.pt --work-dir DIR

Both start from that file's backbone and neck with a random predictor, and have all cores. It takes about
three hours on a quiet machine, and started again it goes on after the last finished run.
"""

import argparse
import json
import multiprocessing
import os
import re
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

import peers
import race_plot
import race_ultralytics
from inference import command

from mao_yolo import Detector
from mao_yolo.core.suppression import Suppression
from mao_yolo.data import open_dataset
from mao_yolo.data.canvas import canvas_for
from mao_yolo.data.convert import convert_dataset
from mao_yolo.data.presets import PRESETS
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.runtime.scoring import score_model

PROTOCOL = "voc12"


@dataclass(frozen=True)
class Ours:
    name: str
    flags: tuple[str, ...] = ()
    coco_rows: bool = False
    seed: int = 0
    owner = "mao-yolo"

    def run(self, folder: Path, args: argparse.Namespace) -> dict[str, Any]:
        start = args.pretrained if self.coco_rows else args.work_dir / "no_predictor.pth"
        flags = "--pretrained", start, "--seed", self.seed, "--work-dir", folder, *self.flags
        flags += "--no-report", "--cfg-options", "train_cfg.val_interval=1000"
        seconds = command("train", "focus_n_kitti", "--data", args.data, "--device", "cpu", *flags)["seconds"]
        models = {"default": folder / "last.pth", "half": folder / "last.pth", "int8": folder / "int8"}
        command("export", models["default"], "--format", "openvino", "--int8", "--out", models["int8"])
        detectors = {way: our_detector(way, model) for way, model in models.items()}
        return {
            "minutes": seconds / 60,
            "canvas": detectors["int8"].card.mapping.canvas_wh,
            "models": {way: str(model) for way, model in models.items()},
            **{way: figures(score_model(each, args.val, PROTOCOL)) for way, each in detectors.items()},
        }


@dataclass(frozen=True)
class Theirs:
    width: int
    rect: bool
    seed: int = 0
    owner = "Ultralytics"

    @property
    def name(self) -> str:
        return f"YOLOv5nu {self.width} {'rect' if self.rect else 'mosaic'}"

    def run(self, folder: Path, args: argparse.Namespace) -> dict[str, Any]:
        data = args.work_dir / "yolo/data.yaml"
        canvas = canvas_for([each.size_wh for each in args.val.annotations], self.width)
        settings = self.width, self.rect, self.seed, args.minutes
        minutes = apart(race_ultralytics.train, folder, data, args.pretrained, *settings)
        models = apart(race_ultralytics.export, folder, data, canvas)
        found = {
            way: apart(race_ultralytics.detect, Path(model), args.val, canvas, Suppression())
            for way, model in models.items()
        }
        scores = {way: figures(ScoredSplit.of(args.val, each, PROTOCOL)) for way, each in found.items()}
        return {"minutes": minutes, "canvas": canvas, "models": models, **scores}


REPEATED = (
    *(Theirs(640, rect=True), Theirs(640, rect=False)),
    *(Ours("focus_n"), Ours("focus_n 832", ("--size=832x160",))),
)
ENTRIES = (
    *(replace(entry, seed=seed) for entry in REPEATED for seed in range(3)),
    Ours("focus_n, COCO's rows", coco_rows=True),
    Theirs(448, rect=False),
    Theirs(960, rect=True),  # its square mosaics would leave time for about four epochs
)


def our_detector(way: str, model: str | Path) -> Detector:
    return Detector(model, "cpu", half=way == "half")


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def figures(scored: ScoredSplit) -> dict[str, Any]:
    """Area AP50, and COCO's mAP over ten overlaps with its three object sizes."""
    return scored.coco.summary | {"mAP50": scored.scores.map50}


def without_predictor(pretrained: Path, out: Path) -> None:
    import torch

    from mao_yolo.models.weights.reading import read_weights

    tensors = read_weights(pretrained).tensors
    torch.save({"state_dict": {k: v for k, v in tensors.items() if not k.startswith("bbox_head.")}}, out)


def finished(entry: Ours | Theirs, args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """The entry's result, unless it has none yet and --only leaves it out. A run cut short starts anew."""
    name = f"{entry.name} seed {entry.seed}"
    folder = args.work_dir / "runs" / re.sub(r"\W+", "_", name)
    if not (file := folder / "race.json").exists():
        if not re.search(args.only, name):
            return
        print(f"Training {name}.", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        about = {"owner": entry.owner, "name": entry.name, **asdict(entry)}
        file.write_text(json.dumps(about | entry.run(folder, args)))
    yield json.loads(file.read_text())


def our_contenders(work: Path, models: dict[tuple[str, str], Any]) -> dict[Any, peers.Contender]:
    return {key: (our_detector(*key), None) for key in models}


def add_times(runs: list[dict[str, Any]], args: argparse.Namespace) -> None:
    """Median milliseconds from array to boxes, with every model taking turns."""
    files = [each.image for each in args.val.annotations[::14]]
    with ExitStack() as stack:
        entries = []
        for owner, library in ((Ours.owner, our_contenders), (Theirs.owner, race_ultralytics.contenders)):
            models = {
                m: run["canvas"] for run in runs if run["owner"] == owner for m in run["models"].items()
            }
            entries += peers.entered(stack, library, files, args.work_dir, models)
        times = {name: own for (_, name), own in zip(entries, peers.in_turns(entries, 6), strict=True)}
    for run in runs:
        for way, model in run.pop("models").items():
            run[way]["ms"] = median(times[way, model])


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for flag in ("--data", "--pretrained", "--work-dir"):
        parser.add_argument(flag, type=absolute, required=True)
    parser.add_argument("--minutes", type=float, default=15, help="of each of Ultralytics' runs")
    parser.add_argument("--only", default="", metavar="REGEX", help="train only the runs of such a name")
    args = parser.parse_args()
    args.val = open_dataset(args.data).split("val")
    os.environ["MAO_YOLO_CACHE"] = str(args.work_dir / "cache")
    if not (args.work_dir / "yolo").exists():
        args.work_dir.mkdir(parents=True, exist_ok=True)
        apart(without_predictor, args.pretrained, args.work_dir / "no_predictor.pth")
        convert_dataset(args.data, args.work_dir / "yolo", "yolo", class_map=PRESETS["kitti"].class_map)

    runs = [run for entry in ENTRIES for run in finished(entry, args)]
    add_times(runs, args)
    (args.work_dir / "race.json").write_text(json.dumps({"version": 2, "runs": runs}, indent=1) + "\n")
    race_plot.show(runs, args.work_dir / "race.png")


if __name__ == "__main__":
    main()
