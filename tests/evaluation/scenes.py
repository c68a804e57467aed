"""Small splits and detections, written out or drawn at random."""

import numpy as np
from hypothesis import strategies as st

from mao_yolo.core.annotations import LEFT_OUT, Annotation, Split
from mao_yolo.core.detections import Detections

KITTI = ("Car", "Pedestrian", "Cyclist")
seeds = st.integers(0, 2**32 - 1)


def annotation(name, objects, classes, **flags):
    """`objects` are (class name, x1, y1, x2, y2); a name that is not a class is left out."""
    names = tuple(row[0] for row in objects)
    labels = np.array([classes.index(n) if n in classes else LEFT_OUT for n in names], int)
    boxes = np.array([row[1:] for row in objects], float).reshape(-1, 4)
    flags = {"occlusion": [0] * len(names), "truncation": [0.0] * len(names)} | flags
    return Annotation(name, None, None, boxes, labels, names, **{k: np.array(v) for k, v in flags.items()})


def detections(rows, classes):
    """`rows` are (class name, x1, y1, x2, y2, score)."""
    values = np.array([row[1:] for row in rows], float).reshape(-1, 5)
    return Detections(
        values[:, :4], values[:, 4], np.array([classes.index(r[0]) for r in rows], int), classes
    )


def scene(objects, found, classes=("Car",), **flags):
    """A split of one image, and its detections."""
    return Split("val", classes, [annotation("1", objects, classes, **flags)]), [detections(found, classes)]


def random_scenes(seed, *, names=KITTI, flags=(), ties=False, images=6):
    """Crowded images whose objects compete for detections. With `ties`, scores and overlaps repeat."""
    rng = np.random.default_rng(seed)
    annotations, found = [], []
    for number in rng.permutation(images):
        count = rng.integers(0, 9)
        side, step = rng.choice([24, 32, 40, 96]), 4 if ties else 1e-3
        corners = np.array([100, 100, 100 + side, 100 + side])
        boxes = np.round((corners + rng.uniform(-0.2, 0.2, (count, 4)) * side) / step) * step
        kinds = rng.choice(names, count).tolist()
        extra = {flag: rng.random(count) < 0.2 for flag in flags}
        extra |= {"occlusion": rng.choice([0, 0, 0, 1, 2, 3], count)}
        extra |= {"truncation": rng.choice([0, 0, 0, 0.15, 0.3, 0.6], count)}
        objects = [(kind, *box) for kind, box in zip(kinds, boxes, strict=True)]
        annotations.append(annotation(str(number + 1), objects, KITTI, **extra))

        count = rng.integers(0, 16)
        boxes = np.round((corners + rng.uniform(-0.25, 0.25, (count, 4)) * side) / step) * step
        boxes[rng.random(count) < 0.15] += 300
        scores = np.sort(rng.integers(1, 10, count) / 10 if ties else rng.random(count))[::-1]
        found.append(Detections(boxes, scores, rng.integers(0, 3, count), KITTI))
    return Split("val", KITTI, annotations), found
