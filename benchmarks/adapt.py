"""Scores and times `adapt`'s models beside the COCO weights that taught them, on unseen true labels.

    python benchmarks/adapt.py --data DATA --out work_dirs/adapt_benchmark pets kitti kitti+50 50 stock

DATA holds `weights/yolov5n.pt`, `pets09/` and `kitti/`. A model that `--out` holds is not trained again.

    pets      adapted on frames 1 to 400 of PETS 2009 S2.L1, and scored on 401 to 600
    kitti     adapted on the images of KITTI's `train`, and scored on `val`
    kitti+50  the same, with the true labels of 50 of those images
    50        trained on those 50 alone
    stock     the COCO weights in stock MMYOLO, on KITTI's `val` at 640x192
"""

import argparse
import shutil
import time
from functools import cache
from itertools import islice
from pathlib import Path

import av
import numpy as np

from mao_yolo import Detector, api
from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.class_choice import parse_classes, with_classes
from mao_yolo.core.detections import Detections
from mao_yolo.core.images import write_image
from mao_yolo.core.video.reading import VideoReader
from mao_yolo.data import open_dataset
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.scoring import score_model
from mao_yolo.runtime.speed import time_detectors

KITTI_CLASSES = ["Person=person", "Car=car,truck"]


def pets_video(data: Path, out: Path) -> Path:
    """Copy the first 400 frames, without decoding them."""
    path = out / "pets400.avi"
    with av.open(str(data / "pets09/s2l1.avi")) as whole, av.open(str(path), "w") as start:
        stream = start.add_stream_from_template(whole.streams.video[0])
        for packet in islice(whole.demux(video=0), 400):
            packet.stream = stream
            start.mux(packet)
    return path


def pets_test(data: Path, out: Path) -> Split:
    rows, records = np.loadtxt(data / "pets09/gt.txt", delimiter=","), []
    with VideoReader(data / "pets09/s2l1.avi") as video:
        for frame in islice(video.frames(), 400, 600):
            if not (image := out / "pets_test" / f"{frame.number}.bmp").exists():
                write_image(image, frame.bgr())
            own = rows[rows[:, 0] == frame.number + 1]
            boxes, count = np.hstack([own[:, 2:4], own[:, 2:4] + own[:, 4:6]]) - 1, len(own)
            labels = np.zeros(count, np.int64)
            records.append(Annotation(image.stem, image, frame.size_wh, boxes, labels, ("person",) * count))
    return Split("401 to 600", ("person",), records)


def kitti_images(data: Path) -> list[Path]:
    return [each.image for each in open_dataset(data / "kitti").split("train").annotations]


def fifty(data: Path, out: Path) -> Path:
    """Copy every tenth training image with its true labels."""
    for image in kitti_images(data)[:500:10]:
        for file in (image, image.parents[1] / "label_2" / f"{image.stem}.txt"):
            (folder := out / "fifty" / file.parent.name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.name)
    return out / "fifty"


def make(name: str, data: Path, out: Path) -> Path:
    weights, work_dir = data / "weights/yolov5n.pt", out / name
    if not (work_dir / "result.json").exists():
        start, cpu_start = time.perf_counter(), time.process_time()
        if name == "50":
            api.train("focus_n", data=fifty(data, out), pretrained=weights, work_dir=work_dir)
        elif name == "pets":
            api.adapt(pets_video(data, out), teacher=weights, classes="person", work_dir=work_dir)
        else:
            true = fifty(data, out) if name == "kitti+50" else None
            api.adapt(
                kitti_images(data), teacher=weights, classes=KITTI_CLASSES, data=true, work_dir=work_dir
            )
        minutes, cpu_minutes = (time.perf_counter() - start) / 60, (time.process_time() - cpu_start) / 60
        print(f"{name}: made in {minutes:.1f} minutes, {cpu_minutes:.1f} of this process's CPU time")
    return work_dir / "last.pth"


def stock_scores(data: Path, split: Split) -> ScoredSplit:
    """MMYOLO's own config, test pipeline and NMS. Cars and trucks are not merged, here or beside it."""
    import torch
    from mmdet.apis import inference_detector
    from mmengine import DefaultScope

    from mao_yolo.engine.config import build_model, load_config, parts
    from mao_yolo.models.weights.reading import named_as_in, read_weights

    cfg = load_config("mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py")
    for step in parts(cfg.test_dataloader, "YOLOv5KeepRatioResize", "LetterResize"):
        step["scale"] = (640, 192)
    model, found = build_model(cfg).eval(), []
    tensors = read_weights(data / "weights/yolov5n.pt").tensors
    assert not model.load_state_dict(named_as_in(model.state_dict(), tensors), strict=False).missing_keys
    model.cfg = cfg
    with DefaultScope.overwrite_default_scope("mmyolo"), torch.no_grad():
        for record in split.annotations:
            own = inference_detector(model, str(record.image)).pred_instances.numpy()
            own = own[np.isin(own.labels, (0, 2))]
            found.append(Detections(own.bboxes, own.scores, own.labels // 2, split.classes))
    return ScoredSplit.of(split, found, "coco")


def predicted_scores(weights: Path, split: Split) -> ScoredSplit:
    detector = Detector(
        weights, half=False, size=(640, 192), score=0.001, classes=["Person=person", "Car=car"]
    )
    return ScoredSplit.of(split, [detector(each.image) for each in split.annotations], "coco")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="+", choices=("pets", "kitti", "kitti+50", "50", "stock"))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--seconds", type=float, default=4, help="for each timing; 0 leaves them out")
    args = parser.parse_args()
    data, out, weights = args.data, args.out, args.data / "weights/yolov5n.pt"
    out.mkdir(parents=True, exist_ok=True)

    def split_for(is_pets: bool, classes: tuple[str, ...] | None = None) -> Split:
        return pets_test(data, out) if is_pets else open_dataset(data / "kitti", classes=classes).split("val")

    def show(title: str, scored: ScoredSplit) -> None:
        classes = ", ".join(f"{each.name} {each.ap:.1%}" for each in scored.scores.classes)
        print(
            f"{title}: mAP50 {scored.scores.map50:.1%} ({classes}), mAP {scored.scores.map:.1%}", flush=True
        )

    @cache
    def show_coco(is_pets: bool, *specs: str) -> None:
        coco = Detector(weights, half=False, size=(640, 480 if is_pets else 192))
        coco.card = with_classes(coco.card, parse_classes(specs, coco.card.classes))
        show(f"COCO weights, {' '.join(specs)}", score_model(coco, split_for(is_pets), "coco"))

    for name in args.names:
        if name == "stock":
            show_coco(False, "Person=person", "Car=car")
            show("the same, as `predict` gives them", predicted_scores(weights, split_for(False)))
            show("stock MMYOLO", stock_scores(data, split_for(False)))
            continue
        is_pets, model = name == "pets", Detector(make(name, data, out), half=False)
        split = split_for(is_pets, model.card.classes)
        show_coco(is_pets, *(["person"] if is_pets else KITTI_CLASSES))
        show("{}, {}x{}".format(name, *model.mapping.canvas_wh), score_model(model, split, "coco"))
        if args.seconds:
            coco = Detector(weights, half=False, size=(640, 480 if is_pets else 192))
            frames = [Frame.of(each.image) for each in split.annotations[:: len(split) // 32]]
            ours, theirs = time_detectors([model, coco], frames, args.seconds)
            print(
                f"  {ours['ms']:.2f} against {theirs['ms']:.2f} ms in {ours['backend']}, {ours['dtype']}: "
                f"{ours['fps'] / theirs['fps']:.2f} times the speed, and "
                f"{ours['throughput_fps'] / theirs['throughput_fps']:.2f} times in a stream"
            )


if __name__ == "__main__":
    main()
