"""Accuracy and speed of a focus model beside a plain one, when the camera has moved.

    python benchmarks/moves.py FOCUS.pth PLAIN.pth --data KITTI_FOLDER

Every move is made to the validation frames and their labels alike. The times need a quiet machine.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from mao_yolo import Detector
from mao_yolo.core.annotations import Annotation
from mao_yolo.core.boxes import Size, area, clip
from mao_yolo.core.mapping import GREY
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.runtime.scoring import dataset_for

Move = Callable[[int, int], tuple[float, float, float, Size]]
"""From a frame's width and height to a zoom, a shift right and down after it, and the new size."""
MOVES: dict[str, Move] = {
    "as it is": lambda w, h: (1, 0, 0, (w, h)),
    "up 30 px": lambda w, h: (1, 0, -30, (w, h)),
    "down 30 px": lambda w, h: (1, 0, 30, (w, h)),
    "up 60 px": lambda w, h: (1, 0, -60, (w, h)),
    "down 60 px": lambda w, h: (1, 0, 60, (w, h)),
    "up 90 px": lambda w, h: (1, 0, -90, (w, h)),
    "down 90 px": lambda w, h: (1, 0, 90, (w, h)),
    "right 200 px": lambda w, h: (1, 200, 0, (w, h)),
    "top left corner": lambda w, h: (1, 0, 0, (w * 7 // 10, h * 7 // 10)),
    "bottom right corner": lambda w, h: (1, -(w * 3 // 10), -(h * 3 // 10), (w * 7 // 10, h * 7 // 10)),
    "padded to 16:9": lambda w, h: (1, 0, (w * 9 // 16 - h) // 2, (w, w * 9 // 16)),
}


def moved(image: np.ndarray, labels: Annotation, move: Move) -> tuple[np.ndarray, Annotation]:
    """Objects of which less than half is left in the frame are ignored."""
    zoom, right, down, size_wh = move(*labels.size_wh)
    matrix = np.array([[zoom, 0, right], [0, zoom, down]], float)
    whole = labels.boxes * zoom + (right, down, right, down)
    boxes = clip(whole, size_wh)
    labels = replace(
        labels, size_wh=size_wh, boxes=boxes, difficult=labels.ignored | (2 * area(boxes) < area(whole))
    )
    return cv2.warpAffine(image, matrix, size_wh, borderValue=(GREY,) * 3), labels


def mean_ms(detect: Callable[[np.ndarray], object], images: list[np.ndarray]) -> float:
    start = time.perf_counter()
    for image in images:
        detect(image)
    return 1000 * (time.perf_counter() - start) / len(images)


def stream_ms(detector: Detector, images: list[np.ndarray]) -> float:
    """The time of a live camera's frames after the first 100, one at a time."""
    frames = (images[number % len(images)] for number in range(300))
    marks = [time.perf_counter() for _ in detector.detect_all(frames, detector.suppression, read_ahead=False)]
    return 1000 * float(np.diff(marks[100:]).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", type=Path, nargs=2)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--every", type=int, default=3, help="take every Nth validation frame")
    parser.add_argument("--only", choices=["scores", "times"])
    args = parser.parse_args()
    focus, plain = (Detector(model, "cpu", tune=args.only != "scores") for model in args.models)
    val = dataset_for(focus.card, args.data).split("val")
    originals = [(cv2.imread(str(each.image)), each) for each in val.annotations[:: args.every]]
    for name, move in MOVES.items():
        images, labels = map(list, zip(*(moved(*each, move) for each in originals), strict=True))
        cells, split = [name], replace(val, annotations=labels)
        for detector in (focus, plain) if args.only != "times" else ():
            found = [detector(image, detector.card.suppression) for image in images]
            even = Counter(each.view for each in found)["even"] / len(found)
            cells += [f"{100 * ScoredSplit.of(split, found, 'coco').scores.map50:.1f}", f"{even:.0%} even"]
        if args.only != "scores":
            turns = [[mean_ms(each, images[:40]) for each in (focus, plain)] for _ in range(4)]
            cells += [f"{ms:.1f} ms" for ms in np.median(turns[1:], 0)]
            cells += [f"stream {stream_ms(focus, images):.1f} ms"] if "90" in name or "is" in name else []
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
