"""Writes files of predictions as the results come, so that a long video needs no more memory."""

import csv
import json
import mmap
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

import numpy as np

from mao_yolo.core.boxes import Size, centre_and_size, corner_and_size
from mao_yolo.core.detections import Detections
from mao_yolo.reports.table_files import inert
from mao_yolo.runtime.frames import MediaSource
from mao_yolo.runtime.sources import ReadFailure
from mao_yolo.runtime.tracking.count_files import plot_counts, write_count_table
from mao_yolo.runtime.tracking.counting import Crossing, LineCounter

if TYPE_CHECKING:
    from mao_yolo.core.video.live import LiveStatus

VERSION = 1


@dataclass(frozen=True)
class FrameResult:
    """The detections in one image or video frame. It holds no pixels, so many can be kept."""

    source: MediaSource
    number: int | None
    """The frame's index in its video, from 0. It is None for an image."""
    size_wh: Size
    found: Detections
    name: Path
    """The source's path below the folder that all sources share."""
    time: float | None = None
    """The seconds since its video's first frame."""
    crossings: Sequence[Crossing] = ()
    """The crossings of lines that were counted at this frame."""

    def to_json(self) -> dict[str, Any]:
        place = {} if self.time is None else {"frame": self.number, "time": round(self.time, 4)}
        result = {"image": str(self.source), **place, "size": list(self.size_wh), **self.found.to_json()}
        return result | ({"crossings": [each._asdict() for each in self.crossings]} if self.crossings else {})

    @property
    def image_name(self) -> Path:
        """This is `name` for an image. A video's frame gets the name that it would have as an image."""
        number = self.number
        return self.name if number is None else self.name.with_name(f"{self.name.stem}_{number:06}.jpg")


@dataclass
class Outcome:
    """How a job went, which its writers read as they close."""

    problems: list[ReadFailure]
    finished: bool = False
    """Whether the job came to the end of its sources."""
    counter: LineCounter | None = None
    live: "LiveStatus | None" = None

    def to_json(self) -> dict[str, Any]:
        return {
            "complete": self.finished and not self.problems,
            "problems": [problem.to_json() for problem in self.problems],
            **({"counts": [each.to_json() for each in self.counter.counts]} if self.counter else {}),
            **({"live": self.live.to_json()} if self.live else {}),
        }


def stored_problem_files(path: Path) -> set[str]:
    """Return the sources that an earlier job's JSON file lists as problems. Only its last line is read."""
    with (
        suppress(OSError, ValueError, KeyError, TypeError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text,
    ):
        ending = json.loads(b"{" + text[text.rfind(b"\n], ") :].removeprefix(b"\n], "))
        return {problem["file"] for problem in ending.get("info", ending)["problems"]}
    return set()


Write = Callable[[FrameResult], None]


def _open(path: Path) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="")


@contextmanager
def _json_list(file: Any, before: str, after: Callable[[], str]) -> Iterator[Callable[[Any], None]]:
    """Write a JSON list one item at a time, and close it even after an interruption."""
    numbers = count()
    file.write(f"{before}[")
    try:
        yield lambda item: file.write(("," if next(numbers) else "") + "\n" + json.dumps(item))
    finally:
        file.write(f"\n]{after()}")


def _last_keys(content: dict[str, Any]) -> str:
    """Return the text that ends a JSON object with those keys."""
    return f", {json.dumps(content).removeprefix('{')}\n"


@contextmanager
def json_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    start = f'{{"version": {VERSION}, "classes": {json.dumps(classes)}, "results": '
    with _open(path) as file, _json_list(file, start, lambda: _last_keys(outcome.to_json())) as append:
        yield lambda result: append(result.to_json())


@contextmanager
def json_lines_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write a line for each image or frame, which another program can read at once."""
    with _open(path) as file:
        yield lambda result: print(
            json.dumps({"version": VERSION, **result.to_json()}), file=file, flush=True
        )


@contextmanager
def csv_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write a row for each object, which another program can read at once."""

    def write(result: FrameResult) -> None:
        image, found = inert(str(result.source)), result.to_json()
        track_ids = found.get("track_ids", [None] * len(result.found))
        for label, score, box, track_id in zip(
            found["labels"], found["scores"], found["boxes"], track_ids, strict=True
        ):
            table.writerow([image, result.number, inert(label), score, *box, found.get("time"), track_id])
        file.flush()

    with _open(path) as file:
        table = csv.writer(file)
        table.writerow(["image", "frame", "label", "score", "x1", "y1", "x2", "y2", "time", "track_id"])
        yield write


@contextmanager
def coco_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write a COCO data set whose annotations have scores. Images and categories are numbered from 1."""
    image_ids, ids = count(1), count(1)

    def write(result: FrameResult) -> None:
        (width, height), found, image = result.size_wh, result.found, next(image_ids)
        add_image({"id": image, "file_name": result.image_name.as_posix(), "width": width, "height": height})
        xywh = corner_and_size(found.boxes).astype(float).round(2).tolist()
        for box, class_id, score in zip(
            xywh, found.class_ids.tolist(), found.to_json()["scores"], strict=True
        ):
            place = {"bbox": box, "area": round(box[2] * box[3], 2), "iscrowd": 0}
            add_object(
                {"id": next(ids), "image_id": image, "category_id": class_id + 1, **place, "score": score}
            )

    def info() -> str:
        return _last_keys({"info": {"version": str(VERSION), **outcome.to_json()}})

    categories = json.dumps([{"id": number, "name": name} for number, name in enumerate(classes, 1)])
    start = f'{{"categories": {categories}, "annotations": '
    with _open(path) as file, TemporaryFile("w+", encoding="utf-8") as images:
        try:
            with (
                _json_list(file, start, lambda: ", ") as add_object,
                _json_list(images, '"images": ', info) as add_image,
            ):
                yield write
        finally:
            images.seek(0)
            shutil.copyfileobj(images, file)


PREDICTED = ".predicted"
"""Marks a folder of label files that a model wrote, so that `--overwrite` never replaces a person's."""


@contextmanager
def yolo_folder(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write a label file for each image, empty if nothing was found, and `classes.txt`."""

    def write(result: FrameResult) -> None:
        shares = centre_and_size(result.found.boxes, result.size_wh)
        with _open(path / result.image_name.with_suffix(".txt")) as file:
            np.savetxt(file, np.column_stack([result.found.class_ids, shares]), "%d %.6f %.6f %.6f %.6f")

    with _open(path / "classes.txt") as names:
        names.writelines(f"{name}\n" for name in classes)
    (path / PREDICTED).touch()
    yield write


@contextmanager
def mot_folder(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write each video's tracks as MOTChallenge's results, whose frames and pixels count from 1."""
    files: dict[Path, TextIO] = {}

    def write(result: FrameResult) -> None:
        found = result.found
        assert result.number is not None and found.track_ids is not None
        if result.name not in files:
            stack.close()
            files[result.name] = stack.enter_context(_open(path / result.name.with_suffix(".txt")))
        xywh = (corner_and_size(found.boxes).astype(float) + np.array([1, 1, 0, 0])).tolist()
        files[result.name].writelines(
            "{},{},{:.2f},{:.2f},{:.2f},{:.2f},{:.4f},-1,-1,-1\n".format(
                result.number + 1, track_id, *box, score
            )
            for track_id, box, score in zip(
                found.track_ids.tolist(), xywh, found.scores.tolist(), strict=True
            )
        )

    (path / PREDICTED).touch()
    with ExitStack() as stack:
        yield write


@contextmanager
def counts_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write the counts by time when the job ends, in whatever way: a table for `.csv`, and else a plot."""
    assert outcome.counter
    try:
        yield lambda result: None
    finally:
        if path.suffix.lower() == ".csv":
            with _open(path) as file:
                write_count_table(file, outcome.counter)
        elif outcome.counter.timelines:
            plot_counts(path, outcome.counter)


class ResultFormat(NamedTuple):
    """A way to save results: its name in the output folder, and what opens it for writing."""

    file_name: str
    writer: Callable[[Path, Sequence[str], Outcome], AbstractContextManager[Write]]
    holds_outcome: bool = False
    """Whether the file says if it is complete."""
    is_folder: bool = False
    can_follow: bool = False
    """Whether the file is valid after each frame, so that a live source's needs no partial name."""


RESULT_FORMATS = {
    "json": ResultFormat("results.json", json_file, holds_outcome=True),
    "jsonl": ResultFormat("results.jsonl", json_lines_file, can_follow=True),
    "csv": ResultFormat("results.csv", csv_file, can_follow=True),
    "coco": ResultFormat("coco.json", coco_file, holds_outcome=True),
    "yolo": ResultFormat("labels", yolo_folder, is_folder=True),
    "mot": ResultFormat("mot", mot_folder, is_folder=True),
    "counts": ResultFormat("counts.csv", counts_file),
    "plot": ResultFormat("counts.png", counts_file),
}
