"""Timing detectors."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import size_of
from mao_yolo.inference.detector import Detector


def benchmark(
    detectors: Mapping[str, Detector], images: Sequence[np.ndarray] = (), seconds: float = 2.0
) -> list[dict[str, Any]]:
    """One row for each named detector, from array to boxes, a frame at a time."""
    rows = []
    for name, detector in detectors.items():
        mapping, suppression = detector.card.mapping, detector.suppression
        frames = images or [
            np.random.default_rng(0).integers(0, 256, (*mapping.canvas_wh[::-1], 3), np.uint8)
        ]
        marks: list[list[float]] = []
        while len(marks) < 8 or marks[-1][-1] - marks[3][0] < seconds:
            image, row = frames[len(marks) % len(frames)], [time.perf_counter()]
            canvas = mapping.draw(image)
            row.append(time.perf_counter())
            candidates = detector.backend(canvas, suppression.score_thr)
            row.append(time.perf_counter())
            mapping.restore(Detections(*suppression(*candidates), detector.card.classes), size_of(image))
            marks.append([*row, time.perf_counter()])
        stages = np.diff(marks[3:]) * 1000
        low, median, high = np.percentile(stages.sum(1), [10, 50, 90]).tolist()
        pre, network, post = np.median(stages, 0).tolist()
        rows.append(
            {"model": name, "fps": 1000 / median, "ms": median, "ms_p10": low, "ms_p90": high}
            | {"preprocess_ms": pre, "network_ms": network, "postprocess_ms": post}
            | detector.backend.describe()
            | {"canvas": list(mapping.canvas_wh), "score_thr": suppression.score_thr, "frames": len(stages)}
        )
    return rows
