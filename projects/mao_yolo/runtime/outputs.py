"""Writes files of predictions as the results come, so that a long video needs no more memory."""

import csv
import json
import mmap
import shutil
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, centre_and_size, corner_and_size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import write_image
from mao_yolo.core.resampling import size_of
from mao_yolo.core.threads import ordered_map
from mao_yolo.reports.table_files import inert
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.publishing import claim_partial
from mao_yolo.runtime.sources import FrameReader, MediaSource, ReadFailure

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

    def to_json(self) -> dict[str, Any]:
        place = {} if self.number is None else {"frame": self.number}
        return {"image": str(self.source), **place, "size": list(self.size_wh), **self.found.to_json()}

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

    def to_json(self) -> dict[str, Any]:
        complete = self.finished and not self.problems
        return {"complete": complete, "problems": [problem.to_json() for problem in self.problems]}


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
def csv_file(path: Path, classes: Sequence[str], outcome: Outcome) -> Iterator[Write]:
    """Write a row for each object."""

    def write(result: FrameResult) -> None:
        image, found = inert(str(result.source)), result.found.to_json()
        for label, score, box in zip(found["labels"], found["scores"], found["boxes"], strict=True):
            table.writerow([image, result.number, inert(label), score, *box])

    with _open(path) as file:
        table = csv.writer(file)
        table.writerow(["image", "frame", "label", "score", "x1", "y1", "x2", "y2"])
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


class ResultFormat(NamedTuple):
    """A way to save results: its name in the output folder, and what opens it for writing."""

    file_name: str
    writer: Callable[[Path, Sequence[str], Outcome], AbstractContextManager[Write]]
    holds_outcome: bool = False
    """Whether the file says if it is complete."""
    is_folder: bool = False


RESULT_FORMATS = {
    "json": ResultFormat("results.json", json_file, holds_outcome=True),
    "csv": ResultFormat("results.csv", csv_file),
    "coco": ResultFormat("coco.json", coco_file, holds_outcome=True),
    "yolo": ResultFormat("labels", yolo_folder, is_folder=True),
}


@contextmanager
def _videos() -> Iterator[Callable[[Path, float, np.ndarray], None]]:
    """Yield a function that appends a frame to a video. A file is finished when the next one begins."""
    current: dict[Path, tuple[cv2.VideoWriter, Size]] = {}

    def finish() -> None:
        while current:
            current.popitem()[1][0].release()

    def write(path: Path, rate: float, pixels: np.ndarray) -> None:
        if path not in current:
            finish()
            path.parent.mkdir(parents=True, exist_ok=True)
            codec = cv2.VideoWriter.fourcc(*"mp4v")  # OpenCV's wheels have no H.264 encoder
            writer = cv2.VideoWriter(str(path.absolute()), cv2.CAP_FFMPEG, codec, rate, size_of(pixels))
            if not writer.isOpened():
                raise UserError(f"{path} cannot be written as an MPEG-4 video.")
            current[path] = writer, size_of(pixels)
        writer, size_wh = current[path]  # the writer would drop a frame of another size
        writer.write(pixels if size_of(pixels) == size_wh else cv2.resize(pixels, size_wh))

    try:
        yield write
    finally:
        finish()


def _write_picture(path: Path, pixels: np.ndarray) -> None:
    """Write under another name first, so that a full disk costs no earlier picture."""
    partial = claim_partial(path, folder=False)
    try:
        write_image(partial, pixels)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_drawn_copies(
    pairs: Iterable[tuple[Frame, Detections]], file_for: Callable[[MediaSource], Path], reader: FrameReader
) -> Generator[tuple[Frame, Detections]]:
    """Yield each frame with its detections once they are drawn into the file for its source."""

    def draw(pair: tuple[Frame, Detections]) -> tuple[tuple[Frame, Detections], MediaSource, np.ndarray]:
        frame, found = pair
        assert frame.source is not None
        pixels = found.draw(frame)
        if frame.number is None:
            _write_picture(file_for(frame.source), pixels)
        return pair, frame.source, pixels

    with _videos() as write:
        for (frame, found), source, pixels in ordered_map(draw, pairs, reader.workers):
            if frame.number is not None:
                write(file_for(source), reader.rates[source], pixels)
            yield frame, found
