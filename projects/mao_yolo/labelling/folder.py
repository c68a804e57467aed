"""A model-labelled data set on the disk.

It is in VOC's layout, because that has a file for each image and marks doubtful boxes as `difficult`. A label
file is written once, so a job goes on where it was killed, and what a person has corrected stays.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.core.resampling import size_of
from mao_yolo.data.convert import file_stems
from mao_yolo.data.discovery import MODEL_LABELLED
from mao_yolo.data.formats.voc import Voc
from mao_yolo.data.listing import LabelExport
from mao_yolo.data.lists import read_lines
from mao_yolo.labelling.footage import Position
from mao_yolo.labelling.fusion import SURE, doubt
from mao_yolo.labelling.manifest import Manifest
from mao_yolo.runtime.sources import relative_names

_HELD_OUT = 10
"""One in this many frames with objects is kept for validation."""


def frame_names(positions: Sequence[Position]) -> list[str]:
    """Name each frame after its file and, in a video, its number."""
    files = relative_names([each.source for each in positions])
    stems = ("_".join((*file.parent.parts, file.stem))[-200:].strip() for file in files)
    numbers = ("" if each.number is None else f"_{each.number:06}" for each in positions)
    return file_stems(stem + number for stem, number in zip(stems, numbers, strict=True))


def later_frames(frames: dict[str, Position], with_objects: set[str]) -> list[str]:
    """Return the end of each video, and of the images together, with a tenth of the frames with objects."""
    held: list[str] = []
    for _, group in groupby(frames, lambda name: frames[name].number is not None and frames[name].source):
        names = list(group)
        filled = [index for index, name in enumerate(names) if name in with_objects]
        if count := round(len(filled) / _HELD_OUT):
            held += names[filled[-count] :]
    return held or [name for name in frames if name in with_objects][1:][-1:]


class _Export(LabelExport):
    def write(self, name: str, text: str) -> None:
        self.text = text


@dataclass(frozen=True)
class LabelledFolder:
    path: Path

    @property
    def manifest_file(self) -> Path:
        return self.path / MODEL_LABELLED

    @property
    def _journal(self) -> Path:
        """A line for each frame: its name, its doubt, and the checksum of its labels as they were written."""
        return self.path / ".journal"

    def image(self, name: str) -> Path:
        return self.path / Voc.images_folder / f"{name}.jpg"

    def labels(self, name: str) -> Path:
        return self.path / "Annotations" / f"{name}.xml"

    def _list(self, split: str) -> Path:
        return self.path / Voc.lists_folder / f"{split}.txt"

    def manifest(self) -> Manifest | None:
        """Return the manifest of an earlier job, or None for a new folder. Any other folder is refused."""
        if self.manifest_file.is_file():
            return Manifest.load(self.manifest_file)
        if self.path.is_file() or any(each.name[0] != "." for each in self.path.glob("*")):
            raise UserError(f"{self.path} is there already, and `label` did not make it. Give a new folder.")
        return None

    def _written(self) -> dict[str, tuple[float, str]]:
        """Return the doubt and the checksum of each frame in the journal."""
        written = {}
        for line in self._journal.read_bytes().splitlines() if self._journal.exists() else ():
            with suppress(ValueError, TypeError):
                name, amount, checksum = json.loads(line)
                written[name] = amount, checksum
        return written

    def unlabelled(self, manifest: Manifest) -> dict[Position, str]:
        """Return the frames still to be labelled, which are not those that a person has deleted."""
        deleted = (self._written() or manifest.frames) if self._list("train").exists() else ()
        missing = (name for name in manifest.frames if not self.labels(name).exists())
        return {manifest.frames[name]: name for name in missing if name not in deleted}

    def add_to_training(self, names: Iterable[str]) -> None:
        """Put frames that were labelled late into the training split, if the splits are written."""
        if (file := self._list("train")).exists() and (late := list(names)):
            _write_lines(file, [*read_lines(file), *late])

    def add(self, name: str, image: np.ndarray, found: Detections) -> None:
        """Write a frame and then its labels, whose file marks it as done."""
        with atomic_write(self.image(name)) as file:
            file.write(cv2.imencode(".jpg", image)[1].tobytes())
        names, doubtful = tuple(found.labels), found.scores < SURE
        boxes = found.boxes.astype(float).round(1)
        record = Annotation(name, self.image(name), size_of(image), boxes, found.class_ids, names, doubtful)
        Voc.write(export := _Export(self.path, list(found.classes), [record], {}))
        content = export.text.encode()
        with self._journal.open("a") as journal:  # the line break comes first, to end a line that a kill cut
            journal.write("\n" + json.dumps([name, doubt(found), hashlib.sha256(content).hexdigest()]))
        if not self.labels(name).exists():
            with atomic_write(self.labels(name)) as file:
                file.write(content)

    def doubts(self) -> dict[str, float]:
        """Return the doubt of each frame whose labels are still as the teacher left them."""
        return {
            name: amount
            for name, (amount, checksum) in self._written().items()
            if (file := self.labels(name)).exists()
            and hashlib.sha256(file.read_bytes()).hexdigest() == checksum
        }

    def drop_deleted_frames(self, manifest: Manifest) -> None:
        """Take the frames whose labels were deleted out of the lists of the splits."""
        deleted = {name for name in manifest.frames if not self.labels(name).exists()}
        for file in filter(Path.exists, map(self._list, ("train", "val"))):
            if deleted & set(lines := read_lines(file)):
                _write_lines(file, (line for line in lines if line not in deleted))

    def write_splits(self, manifest: Manifest, with_objects: set[str]) -> None:
        """Hold the later frames out for validation, unless there are splits already."""
        if not self._list("train").exists():
            frames = {name: at for name, at in manifest.frames.items() if self.labels(name).exists()}
            if held := dict.fromkeys(later_frames(frames, with_objects)):
                _write_lines(self._list("val"), held)
            _write_lines(self._list("train"), (name for name in frames if name not in held))


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with atomic_write(path) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
