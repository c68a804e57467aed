"""Times detectors."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import count, cycle, takewhile
from typing import Any

import numpy as np

from mao_yolo.core.mapping import Focus
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame

_ROUNDS = 4


def _generated(detector: Detector) -> Frame:
    """Generate a road scene a little under twice the canvas's width, as KITTI's frames are."""
    from mao_yolo.data.synthetic import scene

    width = round(detector.mapping.canvas_wh[0] * 1.95)
    height = round(width / detector.mapping.typical_aspect)
    return Frame.of(scene((max(width, height), height), np.random.default_rng(0))[0][:, :width].copy())


def _trusting(detector: Detector) -> Detector:
    """Return a detector that takes any frame for its camera's view, which a generated scene is not."""
    if isinstance(focus := detector.mapping, Focus):
        detector = copy(detector)
        detector.mapping = replace(focus, view_across=(), view_down=())
    return detector


def _for_a_while(frames: Iterator[Frame], seconds: float, least: int) -> Iterator[Frame]:
    """Yield frames for that many seconds, but at least `least` of them."""
    end, numbers = time.perf_counter() + seconds, count()
    return takewhile(lambda _: next(numbers) < least or time.perf_counter() < end, frames)


def _stages(detector: Detector, frame: Frame) -> list[float]:
    """Return the milliseconds of preprocessing, network and post-processing."""
    marks = [time.perf_counter()]
    canvas, placement = detector.preprocess(frame)
    marks.append(time.perf_counter())
    candidates = detector.backend.run(canvas, detector.suppression.for_backend())
    marks.append(time.perf_counter())
    detector.postprocess(candidates, placement, detector.suppression)
    return (np.diff([*marks, time.perf_counter()]) * 1000).tolist()


def _rate(detector: Detector, frames: Iterator[Frame], seconds: float) -> float:
    """Measure the frames a second through `stream`."""
    backend, start = detector.backend, time.perf_counter()
    some = _for_a_while(frames, seconds, 2 * backend.workers * backend.batch_size)
    (total, _), *_ = deque(enumerate(detector.stream(some), 1), maxlen=1)
    return total / (time.perf_counter() - start)


def time_detectors(
    detectors: Sequence[Detector], frames: Sequence[Frame] = (), seconds: float = 2
) -> list[dict[str, Any]]:
    """Time each detector from array to boxes, on the frames or else on a generated scene.

    `fps` is for one frame at a time, and `throughput_fps` for `stream`. Each takes about `seconds`, in
    rounds that alternate between the detectors, so that a busy moment does not favour any.
    """
    detectors = [detector if frames else _trusting(detector) for detector in detectors]
    pictures = [frames or [_generated(detector)] for detector in detectors]
    supplies = [cycle(each) for each in pictures]
    stages: list[list[list[float]]] = [[] for _ in detectors]
    rates: list[list[float]] = [[] for _ in detectors]
    for turn in range(_ROUNDS):
        for detector, supply, own_stages, own_rates in zip(detectors, supplies, stages, rates, strict=True):
            if turn == 0:
                _rate(detector, supply, 0)  # compiles
            own_rates.append(_rate(detector, supply, seconds / _ROUNDS))
            _stages(detector, next(supply))  # wakes the threads
            own_stages += [_stages(detector, frame) for frame in _for_a_while(supply, seconds / _ROUNDS, 2)]

    rows = []
    for detector, (frame, *_), own_stages, own_rates in zip(detectors, pictures, stages, rates, strict=True):
        low, median, high = np.percentile(np.sum(own_stages, 1), [10, 50, 90]).tolist()
        parts = zip(("preprocess_ms", "network_ms", "postprocess_ms"), np.median(own_stages, 0), strict=True)
        rows.append(
            {"fps": 1000 / median, "ms": median, "ms_p10": low, "ms_p90": high}
            | {name: float(value) for name, value in parts}
            | {"throughput_fps": float(np.median(own_rates)), "frames": len(own_stages)}
            | {"canvas": detector.preprocess(frame)[1].canvas_wh, "frame": frame.size_wh}
            | {"score_thr": detector.suppression.score_thr, "batch": detector.backend.batch_size}
            | detector.backend.describe()
        )
    return rows
