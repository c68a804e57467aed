"""Seconds from start to exit of each command, on a few KITTI frames and on a whole folder.

    python benchmarks/commands.py --data KITTI_FOLDER CHECKPOINT

The checkpoint is converted before the clock starts. Training has `training.py`.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

from inference import command

from mao_yolo.data import open_dataset

LINES = (
    "check {data}",
    "convert {data} --to coco --out {out}",
    "split {data} --out {out}",
    "browse yolov5_n_kitti --data {data} --out {out}.jpg",
    "info yolov5_n_kitti",
    "test {model} --data {data} --out {results} --results coco",
    "test {model} --data {data} --out {out} --backend torch",
    "test {model} --data {data} --out {out} --show-dir {out}/shown",
    "score --data {data} --detections {results}/coco",
    "analyze {results}/coco --data {data} --out {out}",
    "predict {model} {data}",
    "predict {model} {data} --out {out}",
    "export {model} --out {out}",
    "export {model} --out {out} --int8 --data {data}",
    "benchmark {model}",
)


def few_frames(data: Path, folder: Path, count: int = 8) -> Path:
    dataset = open_dataset(data)
    for name in ("ImageSets", "training/image_2", "training/label_2"):
        (folder / name).mkdir(parents=True)
    for split in ("train", "val"):
        samples = dataset.plan.splits[split][:count]
        (folder / f"ImageSets/{split}.txt").write_text("\n".join(sample.key for sample in samples))
        for sample in samples:
            shutil.copy(sample.image, folder / "training/image_2")
            shutil.copy(sample.labels, folder / "training/label_2")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MAO_YOLO_CACHE"] = f"{folder}/cache"
        inputs = {"small": few_frames(args.data, Path(folder, "small")), "large": args.data}
        command("predict", args.checkpoint, inputs["small"])
        print(f"{'':64}{'small':>8}{'large':>8}")
        for number, line in enumerate(LINES):
            print(f"{line:64}", end="")
            for size, data in inputs.items() if "{data}" in line else [("small", None)]:
                paths = {"out": f"{folder}/{size}{number}", "results": f"{folder}/{size}_results"}
                start = time.perf_counter()
                command(*(word.format(model=args.checkpoint, data=data, **paths) for word in line.split()))
                print(f"{time.perf_counter() - start:8.1f}", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
