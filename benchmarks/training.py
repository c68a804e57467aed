"""Training speed and memory of `yolov5_n_kitti`, beside MMYOLO's stock YOLOv5n config on the same frames.

    python benchmarks/training.py --data KITTI_FOLDER

Every measurement runs in a process of its own, from random weights, and the contenders take turns.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

CONFIG = "yolov5_n_kitti"
STOCK = ".mim/configs/yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"
TRAIN = Path(__file__).parents[1] / "tools/train.py"


def rate(step: Any, images: int, seconds: float) -> float:
    """Images per second of `step`, once warm."""
    for _ in range(2):
        step()
    start, count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds:
        step()
        count += images
    return count / elapsed


def bare(data: str) -> float:
    """Our network's forward pass, loss and backward pass on one batch that is already in memory."""
    import torch

    from mao_yolo.engine import hardware
    from mao_yolo.engine.config import build_model
    from mao_yolo.engine.loaders import canvas_collate
    from mao_yolo.engine.resolve import resolve
    from mao_yolo.engine.samples import training_set

    cfg, device = resolve(CONFIG, {"data.root": data}).cfg, hardware.pick_device(None)
    hardware.tune_process(device, 0)
    precision = getattr(torch, hardware.pick_precision("auto", device))
    model, dataset, size = build_model(cfg).to(device), training_set(cfg), cfg.train_dataloader.batch_size
    batch = model.data_preprocessor(canvas_collate([dataset[i] for i in range(size)]), training=True)

    def step() -> None:
        model.zero_grad()
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            loss = sum(model(**batch, mode="loss").values())
        loss.backward()
        loss.item()

    return rate(step, size, 15)


def stock(coco: str, width: int, height: int, batch: int, workers: int) -> float:
    """MMYOLO's config as shipped, less Albumentations' four rare effects."""
    from mao_yolo import compat  # noqa: F401

    # isort: split
    import mmyolo
    from mmengine import Config
    from mmengine.runner import Runner

    with tempfile.TemporaryDirectory() as folder:
        cfg = Config.fromfile(Path(mmyolo.__file__).parent / STOCK)
        labels = next(Path(coco).rglob("*train*.json"))
        content = json.loads(labels.read_text())
        images = next(path for path in Path(coco).rglob(Path(content["images"][0]["file_name"]).name)).parent
        classes = [category["name"] for category in content["categories"]]
        pipeline = [step for step in cfg.train_pipeline if step.type != "mmdet.Albu"]
        pipeline[2].img_scale, pipeline[3].border = (width, height), (-width // 2, -height // 2)
        cfg.train_dataloader.update(batch_size=batch, num_workers=workers, persistent_workers=workers > 0)
        cfg.train_dataloader.dataset.update(
            data_root=None,
            ann_file=str(labels),
            data_prefix={"img": str(images)},
            metainfo={"classes": classes},
            pipeline=pipeline,
        )
        cfg.model.bbox_head.head_module.num_classes = len(classes)
        cfg.update(work_dir=folder, log_level="ERROR", val_cfg=None, val_dataloader=None, val_evaluator=None)
        runner = Runner.from_cfg(cfg)
        loop = runner.train_loop

        def run_epoch() -> None:
            runner.call_hook("before_train_epoch")
            runner.model.train()
            batches = (pair for _ in range(10**6) for pair in enumerate(loop.dataloader))
            loop.measured = rate(lambda: loop.run_iter(*next(batches)), batch, 15)
            loop.stop_training = True

        loop.run_epoch = run_epoch
        runner.train()
        return loop.measured


def memory(data: str, frames: int) -> float:
    """Peak GB over start-up and thirty steps, on the training frames repeated up to that number."""
    from mmengine.hooks import Hook
    from mmyolo.registry import HOOKS

    from mao_yolo.data import open_dataset
    from mao_yolo.engine.config import find_config
    from mao_yolo.engine.train import train

    @HOOKS.register_module()
    class StopEarly(Hook):
        def after_train_iter(self, runner: Any, batch_idx: int, **ignored: Any) -> None:
            if batch_idx == 30:
                raise InterruptedError

    images = [annotation.image for annotation in open_dataset(Path(data)).split("train").annotations]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(frames):
            image = images[number % len(images)]
            for file in (image, image.parents[1] / "label_2" / f"{image.stem}.txt"):
                link = Path(folder, "data/training", file.parent.name, f"{number:06}{file.suffix}")
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(file.resolve())
        options = {"data.root": f"{folder}/data", "work_dir": f"{folder}/run", "pretrained": "none"}
        try:
            train(find_config(CONFIG), options | {"custom_hooks": [{"type": "StopEarly"}]})
        except InterruptedError:
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    raise SystemExit("The run ended before its thirtieth step.")


def apart(function: Any, *arguments: Any) -> float:
    """Call one of the functions above in a new process."""
    call = json.dumps([function.__name__, *arguments])
    printed = subprocess.check_output([sys.executable, "-W", "ignore", __file__, "--call", call], text=True)
    return float(printed.split()[-1])


def ours(data: str) -> tuple[float, float]:
    """The images per second that `tools/train.py` reports for its second epoch, and its peak GB."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--data", data, "--work-dir", folder, "--pretrained", "none", "--epochs", "2", "--json"]
        command = [sys.executable, TRAIN, CONFIG, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            result = json.load(process.stdout)
            return result["images_per_second"], os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="a KITTI folder")
    parser.add_argument("--rounds", type=int, default=2, help="the medians of so many turns are shown")
    parser.add_argument("--frames", type=int, nargs="*", default=[6000, 12000], help="set sizes for memory")
    parser.add_argument("--call", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.call:
        return print(globals()[args.call[0]](*args.call[1:]))
    if not args.data:
        parser.error("--data is required")

    cores = len(os.sched_getaffinity(0))
    rates: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as coco:
        convert = [
            sys.executable,
            "-m",
            "mao_yolo",
            "convert",
            args.data,
            "--to=coco",
            "--link",
            "--out",
            coco,
        ]
        subprocess.run(convert, check=True, stdout=subprocess.DEVNULL)
        for _ in range(args.rounds):
            speed, peak = ours(args.data)
            rates.setdefault("tools/train.py, 640x192", []).append(speed)
            rates.setdefault("bare forward and backward", []).append(apart(bare, args.data))
            for height in (640, 192):
                for batch, workers in ((16, min(cores, 8)), (8, 0)):
                    name = f"stock, 640x{height}, batch {batch}, {workers} workers"
                    rates.setdefault(name, []).append(apart(stock, coco, 640, height, batch, workers))

    own = statistics.median(next(iter(rates.values())))
    print(f"{cores} cores{'':34}images/s  ours / this")
    for name, values in rates.items():
        middle = statistics.median(values)
        print(f"{name:40}{middle:9.2f}{own / middle:13.2f}   ({min(values):.2f} to {max(values):.2f})")
    print(f"Peak memory of that run: {peak:.2f} GB")
    for frames in args.frames:
        print(f"Peak memory with {frames:,} frames: {apart(memory, args.data, frames):.2f} GB", flush=True)


if __name__ == "__main__":
    main()
