"""Finds, tracks and counts objects in images, folders, videos, streams or a camera's frames."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.api._validation import listed
from mao_yolo.core.arguments import as_count
from mao_yolo.core.boxes import Size
from mao_yolo.core.class_choice import ClassSpecs
from mao_yolo.core.errors import UserError
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.core.progress import progress_bar
from mao_yolo.core.video.names import refuse_address
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.destinations import Destinations, choose_destinations
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import DRAFT, SAFE, Frame, MediaSource
from mao_yolo.runtime.outputs import FrameResult
from mao_yolo.runtime.publishing import claim
from mao_yolo.runtime.recording import Recording
from mao_yolo.runtime.signals import exiting_on_sigterm
from mao_yolo.runtime.sources import (
    FoundSources,
    FrameReader,
    ReadFailure,
    count_frames,
    find_sources,
    is_video,
    may_be_live,
    relative_names,
)
from mao_yolo.runtime.tracking.counting import LineCount, LineCounter
from mao_yolo.runtime.tracking.tracker import require_trackers, starting_score

if TYPE_CHECKING:
    from mao_yolo.core.video.live import LiveStatus

_LONG_JOB = 500
"""From about this many frames, tuning the network repays its time."""


@dataclass(frozen=True)
class Prediction:
    """What `predict` found and wrote."""

    results: list[FrameResult]
    """One for each image or video frame, in order. It is empty with `keep_results=False`."""
    frames: int
    """How many images and video frames were run."""
    boxes: Counter[str]
    """The number of boxes of each class, summed over the frames. An object is in many frames of a video."""
    tracks: int | None
    """How many tracks there were, if objects were tracked."""
    counts: list[LineCount]
    """The crossings of each line."""
    live: "LiveStatus | None"
    """For a live source: when it started, how many frames were dropped, and how often it came back."""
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
            **({} if self.tracks is None else {"tracks": self.tracks}),
            **({"counts": [each.to_json() for each in self.counts]} if self.counts else {}),
            **({"live": self.live.to_json()} if self.live else {}),
            "ignored": self.ignored,
            "files": [str(file) for file in self.files],
            "seconds": self.seconds,
            **self.runtime,
        }


def predict(
    model: str | os.PathLike[str] | Backend,
    sources: str | os.PathLike[str] | int | Iterable[str | os.PathLike[str] | int],
    *,
    config: str | os.PathLike[str] | None = None,
    score: float = 0.25,
    iou: float | None = None,
    max_boxes: int | None = None,
    size: Size | int | None = None,
    classes: ClassSpecs | None = None,
    region: Sequence[Any] | None = None,
    frames: int | None = None,
    stride: int = 1,
    track: bool = False,
    line: Sequence[Any] | None = None,
    interval: float | None = None,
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
    """Run a checkpoint or an export on files or a live source. It writes only with `out` or `save`.

    A source that cannot be read is listed in the result's `problems`, and the rest go on. If no frame can be
    read at all, a `UserError` is raised. Ctrl-C or SIGTERM ends a live run, which then returns as usual.
    The files of an incomplete job say so in their content or name, and never replace complete ones.
    For images in memory, use a `Detector`; the arguments that are not listed here are its own.

    Args:
        sources: one or more images, videos, folders or patterns, or one address or camera's number.
        frames: stop after this many.
        stride: take every Nth frame of a video.
        track: give each box an identity that lasts, and leave out those in no confirmed track. `line` and
            saving `mot` imply it.
        line: X1, Y1, X2, Y2 in pixels, or a list of such lines, at which to count the tracks that cross.
        interval: the seconds in each time bin of the counts. The default suits the video's length.
        draft: decode JPEGs no larger than the canvas needs, which is faster and costs some small objects.
        save: any of `drawn`, `json`, `jsonl`, `csv`, `coco`, `yolo`, `mot`, `counts` and `plot`. With `out`,
            the default is the first two. With `line`, a folder always gets the last two.
        out: a folder, or one image, video, .json, .jsonl or .csv file. With `save`, the default is a new
            folder under `work_dirs`.
        overwrite: replace files at `out`. A source is never replaced.
        keep_results: whether to return every frame's detections. Without them, memory stays constant.
        on_result: gets each frame's detections as soon as they are written.
    """
    notes = Notes(notify)
    limit = None if frames is None else as_count("frames", frames)
    stride, save = as_count("stride", stride), listed(save)
    refuse_address(model, "The model is an address. Name the model first, and then the source.")
    found = find_sources(listed(sources))
    counter = None if line is None else LineCounter(line, interval)
    if interval is not None and counter is None:
        raise UserError("interval is for the counts of a line. Add --line X1,Y1,X2,Y2.")
    if track := track or counter is not None or "mot" in save:
        _check_trackable(found)
    names = dict(zip(found.media, relative_names(found.media), strict=True))
    with exiting_on_sigterm(), _destinations(out, save, names, overwrite, bool(counter)) as destinations:
        total = min(limit or math.inf, count_frames(found.media, stride))
        detector = Detector(
            model,
            device,
            backend=backend,
            config=config,
            score=score,
            iou=iou,
            max_boxes=max_boxes,
            classes=classes,
            region=region,
            size=size,
            tile=tile,
            overlap=overlap,
            threads=threads,
            half=half,
            tune=total >= _LONG_JOB,
            notify=notes.add,
        )
        reader = _reader(found, detector, counter, stride, draft, bool(destinations.drawn), notes.add)

        kept, done, boxes, start = [], 0, Counter[str](), time.perf_counter()
        tracks: dict[MediaSource, int] = {}  # each video's highest identity
        recording = Recording(destinations, detector, reader, counter, overwrite, notes.add)
        with recording, closing(iter(reader)) as images:
            ahead = not may_be_live(found.media[0])
            pairs = detector.detect_frames(islice(images, limit), None, stride, track, read_ahead=ahead)
            results = recording.record(pairs, names)
            for result in progress_bar(results, "Detecting", total if 0 < total < math.inf else None):
                done += 1
                boxes.update(result.found.labels)
                if (track_ids := result.found.track_ids) is not None:
                    tracks[result.source] = int(track_ids.max(initial=tracks.get(result.source, 0)))
                if keep_results:
                    kept.append(result)
                if on_result:
                    on_result(result)
    if not done:
        raise reader.no_frames_error()
    if track and not boxes:
        notes.add(
            f"No track was found. One needs a box with a score of {starting_score(score):g} and a box that "
            "overlaps it in the next frame, so try a lower --score or --stride."
        )
    return Prediction(
        results=kept,
        frames=done,
        boxes=boxes,
        tracks=sum(tracks.values()) if track else None,
        counts=counter.counts if counter else [],
        live=reader.live,
        problems=reader.failures,
        ignored=found.ignored,
        files=recording.files,
        seconds=time.perf_counter() - start,
        runtime=detector.backend.describe(),
        notes=notes,
    )


def _check_trackable(found: FoundSources) -> None:
    require_trackers()
    if picture := next((source for source in found.media if not is_video(source)), None):
        raise UserError(f"Tracking needs videos, a stream or a camera, and {picture} is a picture.")


def _reader(
    found: FoundSources,
    detector: Detector,
    counter: LineCounter | None,
    stride: int,
    draft: bool,
    sound: bool,
    notify: Notify,
) -> FrameReader:
    """Return a reader that decodes no more pixels than the detector needs, and refuses what it cannot use."""

    def check_size(size_wh: Size) -> None:
        detector.check_size(size_wh)
        if counter:
            counter.check_size(size_wh)

    mapping = None if detector.tiling or detector.region else detector.mapping
    load = partial(Frame.reduced, mapping=mapping, detail=DRAFT if draft else SAFE) if mapping else Frame.of
    workers, threads = detector.backend.workers, detector.backend.threads or 0
    return FrameReader(
        found, load, workers, notify, check_size, stride, mapping, threads, sound, ends_on_signal=True
    )


@contextmanager
def _destinations(
    out: str | os.PathLike[str] | None,
    save: Sequence[str],
    names: Mapping[MediaSource, Path],
    overwrite: bool,
    counting: bool,
) -> Iterator[Destinations]:
    """Settle what to write where. A default folder is created at once, so that no other job takes it too."""
    if out or not save:
        yield choose_destinations(Path(out), save, names, overwrite, counting) if out else Destinations()
        return
    folder = claim(Path("work_dirs/predict"), folder=True)
    try:
        yield choose_destinations(folder, save, names, overwrite, counting)
    finally:
        with suppress(OSError):  # unless it is empty
            folder.rmdir()
