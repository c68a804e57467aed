"""Finds objects in images, folders, videos or a camera's frames."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from mao_yolo.api._validation import listed
from mao_yolo.core.arguments import as_count
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.core.progress import progress_bar
from mao_yolo.runtime.destinations import Destinations, choose_destinations
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import DRAFT, SAFE, Frame
from mao_yolo.runtime.outputs import FrameResult
from mao_yolo.runtime.publishing import claim
from mao_yolo.runtime.recording import Recording
from mao_yolo.runtime.signals import exiting_on_sigterm, until_interrupted
from mao_yolo.runtime.sources import (
    FrameReader,
    MediaSource,
    ReadFailure,
    count_frames,
    find_sources,
    relative_names,
)

_LONG_JOB = 500
"""From about this many frames, tuning the network repays its time."""


@dataclass(frozen=True)
class Prediction:
    """What `predict` found and wrote."""

    results: list[FrameResult]
    """One for each image or video frame, in order. It is empty with `keep_results=False`."""
    frames: int
    """How many images and video frames were run."""
    counts: Counter[str]
    """The number of boxes of each class, summed over the frames."""
    problems: list[ReadFailure]
    """The sources that could not be read, or not to their end."""
    ignored: int
    """How many hidden entries, and files that are neither pictures nor videos, the folders held."""
    files: list[Path]
    seconds: float
    runtime: dict[str, Any]
    """The `backend`, `device`, `dtype` and `threads` that ran the model."""
    notes: list[str]

    @property
    def complete(self) -> bool:
        """Whether every source was read to its end."""
        return not self.problems

    def to_json(self) -> dict[str, Any]:
        return {
            "results": [result.to_json() for result in self.results],
            "problems": [problem.to_json() for problem in self.problems],
            "complete": self.complete,
            "ignored": self.ignored,
            "files": [str(file) for file in self.files],
            "seconds": self.seconds,
            **self.runtime,
        }


def predict(
    model: str | os.PathLike[str],
    sources: str | os.PathLike[str] | int | Iterable[str | os.PathLike[str] | int],
    *,
    config: str | os.PathLike[str] | None = None,
    score: float = 0.25,
    iou: float | None = None,
    max_boxes: int | None = None,
    size: Size | int | None = None,
    frames: int | None = None,
    draft: bool = False,
    save: str | Sequence[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    device: str | None = None,
    backend: str | None = None,
    threads: int | None = None,
    half: bool | None = None,
    tile: Size | int | bool = False,
    overlap: float = 0.25,
    keep_results: bool = True,
    on_result: Callable[[FrameResult], None] | None = None,
    notify: Notify | None = None,
) -> Prediction:
    """Run a checkpoint or an export on files or a camera. Nothing is written without `out` or `save`.

    A source that cannot be read is listed in the result's `problems`, and the rest go on. If no frame can be
    read at all, a `UserError` is raised. Ctrl-C or SIGTERM ends a camera's run, which then returns as usual.
    The files of an incomplete job say so in their content or name, and never replace complete ones.
    For images in memory, use a `Detector`; the arguments that are not listed here are its own.

    Args:
        sources: one or more images, videos, folders or patterns, or one camera's number.
        frames: stop after this many.
        draft: decode JPEGs no larger than the canvas needs, which is faster and costs some small objects.
        save: any of `drawn`, `json`, `csv`, `coco` and `yolo`. With `out`, the default is the first two.
        out: a folder, or one image, video, .json or .csv file. With `save`, the default is a new folder
            under `work_dirs`.
        overwrite: replace files at `out`. A source is never replaced.
        keep_results: whether to return every frame's detections. Without them, memory stays constant.
        on_result: gets each frame's detections as soon as they are written.
    """
    notes = Notes(notify)
    limit = None if frames is None else as_count("frames", frames)
    found = find_sources(listed(sources))
    names = dict(zip(found.media, relative_names(found.media), strict=True))
    with exiting_on_sigterm(), _destinations(out, listed(save), names, overwrite) as destinations:
        total = min(limit or math.inf, count_frames(found.media))
        detector = Detector(
            model,
            device,
            backend=backend,
            config=config,
            score=score,
            iou=iou,
            max_boxes=max_boxes,
            size=size,
            tile=tile,
            overlap=overlap,
            threads=threads,
            half=half,
            tune=total >= _LONG_JOB,
            notify=notes.add,
        )
        reduced = partial(Frame.reduced, mapping=detector.mapping, detail=DRAFT if draft else SAFE)
        load = Frame.of if detector.tiling else reduced
        reader = FrameReader(found, load, detector.backend.workers, notes.add, detector.check_size)

        kept, done, counts, start = [], 0, Counter[str](), time.perf_counter()
        with Recording(destinations, detector.card.classes, reader, overwrite, notes.add) as recording:
            results = recording.record(_detect(detector, reader, limit), names)
            for result in progress_bar(results, "Detecting", total if math.isfinite(total) else None):
                done += 1
                counts.update(result.found.labels)
                if keep_results:
                    kept.append(result)
                if on_result:
                    on_result(result)
    if not done:
        raise reader.no_frames_error()
    seconds, runtime = time.perf_counter() - start, detector.backend.describe()
    return Prediction(
        kept, done, counts, reader.failures, found.ignored, recording.files, seconds, runtime, notes
    )


@contextmanager
def _destinations(
    out: str | os.PathLike[str] | None,
    save: Sequence[str],
    names: Mapping[MediaSource, Path],
    overwrite: bool,
) -> Iterator[Destinations]:
    """Settle what to write where. A default folder is created at once, so that no other job takes it too."""
    if out or not save:
        yield choose_destinations(Path(out), save, names, overwrite) if out else Destinations()
        return
    folder = claim(Path("work_dirs/predict"), folder=True)
    try:
        yield choose_destinations(folder, save, names, overwrite)
    finally:
        with suppress(OSError):  # unless it is empty
            folder.rmdir()


def _detect(detector: Detector, reader: FrameReader, limit: int | None) -> Iterator[tuple[Frame, Detections]]:
    """Stream files. A camera is not read ahead, so that each result is as fresh as it can be."""
    if isinstance(reader.found.media[0], int):
        return ((frame, detector(frame)) for frame in islice(until_interrupted(reader), limit))
    return detector.stream(islice(reader, limit))
