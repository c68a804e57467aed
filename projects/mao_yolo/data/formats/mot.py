"""MOTChallenge: `gt.txt` has a row for each box of a video, with frames and pixels counted from 1."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np

from mao_yolo.core.name_list import listed_names
from mao_yolo.core.video.names import VIDEO_SUFFIXES
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.footage import Footage
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.text import class_name, filled_lines, head, is_number, number, separated
from mao_yolo.data.limits import MAX_INDEX_BYTES, MAX_SETTINGS_BYTES, limit_boxes, read_text
from mao_yolo.data.listing import Labels, Listing, errors_in
from mao_yolo.data.problems import LabelError, Problem, counted

_FIELDS = ("frame", "id", "left", "top", "width", "height", "flag", "class")
_PEOPLE = (-1, 1, 2, 7, 8, 12, 13)
"""No class, pedestrians, those on vehicles, static ones, look-alikes, reflections and crowds."""
_CROWD = 13
_DETECTOR = re.compile("-(DPM|FRCNN|SDP)$")
"""MOT17 has each video three times, once with each detector's boxes."""


class Mot(ManyImagesFormat):
    name = "mot"
    read_only = True
    file_suffixes = (".txt",)

    @classmethod
    def is_own(cls, path: Path) -> bool:
        """MOT's rows have 6 to 10 numbers."""
        rows = (separated(line) for _, line in filled_lines(head(path))[:3])
        return any(6 <= len(row) <= 10 and all(map(is_number, row)) for row in rows)

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        """Takes each `gt.txt`, and each text file that is named like a video beside it."""
        videos = {path.with_suffix("") for path in folder.files(*VIDEO_SUFFIXES)}
        files = defaultdict(list)
        for path in folder.files(".txt"):
            if (_is_gt(path) or (videos and path.with_suffix("") in videos)) and cls.is_own(path):
                files[path.parent].append(path)
        return cls(folder, files) if files else None

    def place_of(self, path: Path) -> str:
        """The sequence's name, after the folders that it lies in."""
        sequence = _base(path) if _is_gt(path) else path.with_suffix("")
        is_below = self.folder.root in sequence.parents
        return "/".join(self.folder.parts(sequence)) if is_below else sequence.name

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterator[Entry]:
        """The labels cover the frames from the first with a row to the last, at the step of the rows."""
        table = _table(path)
        if not _is_gt(path) and (scores := table[table[:, 6] % 1 > 0, 6]).size:
            raise LabelError(
                f"has the score {scores[0]:g}, as a tracker's results do. In labels it is 0 or 1."
            )
        table = table[np.argsort(table[:, 0], kind="stable")]
        frames = table[:, 0].astype(int)
        step = int(np.gcd.reduce(np.diff(frames))) if len(np.unique(frames)) > 2 else 1
        covered = range(frames[0], frames[-1] + 1, step)

        declared = _declared_names(path.with_name("labels.txt"))
        corner = table[:, 2:4] - (0 if declared else 1)  # CVAT, which writes that list, counts from 0
        boxes, is_ignored, ids = np.hstack([corner, corner + table[:, 4:6]]), table[:, 6] == 0, table[:, 7]
        kept, is_crowd = np.ones(len(table), bool), np.zeros(len(table), bool)
        if declared:
            names = dict(enumerate(declared, 1)) | ({-1: declared[0]} if len(declared) == 1 else {})
            if stray := set(ids.tolist()) - names.keys():
                raise LabelError(
                    f"has class {min(stray):g}, but labels.txt names classes 1 to {len(declared)}."
                )
        elif np.isin(
            ids[~is_ignored], (-1, 1)
        ).all():  # as in the benchmarks, which ask for pedestrians alone
            names, kept, is_crowd = dict.fromkeys(_PEOPLE, "person"), np.isin(ids, _PEOPLE), ids == _CROWD
            if unscored := int((~kept).sum()):
                message = f"left out {counted(unscored, 'box')} of vehicles and occluders, as MOT does."
                listing.problems.append(Problem(path, message, "passed-over", boxes=unscored))
        else:
            names = {each: f"{each:g}" for each in ids.tolist()}
            message = "no labels.txt beside it names the classes, so they go by their numbers."
            listing.problems.append(Problem(path, message, "no-names"))

        def read(frame: int) -> Labels:
            rows = np.arange(*np.searchsorted(frames, (frame, frame + 1)))
            limit_boxes(len(rows := rows[kept[rows]]))
            flags = {"difficult": is_ignored[rows] & ~is_crowd[rows], "crowd": is_crowd[rows]}
            return Labels([names[each] for each in ids[rows].tolist()], boxes[rows], flags=flags)

        footage = Footage(_base(path), images, 1, "img1" if _is_gt(path) else path.stem)
        return footage.entries(_DETECTOR.sub("", self.place_of(path)), covered, read, listing)


def _is_gt(path: Path) -> bool:
    return path.name.lower() == "gt.txt"


def _base(path: Path) -> Path:
    """The folder of the sequence that a file labels."""
    return path.parent.parent if path.parent.name == "gt" else path.parent


def _table(path: Path) -> np.ndarray:
    """(N, 8) for `_FIELDS`. Rows of ten fields end in a place in the world, and have no class."""
    lines = filled_lines(read_text(path, MAX_INDEX_BYTES))
    if lines and lines[0][1].lstrip('" ').lower().startswith("frame"):
        del lines[0]
    if not lines:
        raise LabelError("has no rows.")
    table, width = np.empty((len(lines), len(_FIELDS))), len(separated(lines[0][1]))
    for row, (line, text) in zip(table, lines, strict=True):
        if len(fields := separated(text)) != width or not 6 <= width <= 10:
            raise LabelError(
                f"line {line} has {counted(len(fields), 'field')}. MOT's rows all have as many: frame, id, "
                "left, top, width, height and up to four more, with commas between."
            )
        fields = fields[: 7 if width == 10 else 8]
        try:
            values = [number(field, "") for field in fields]
        except LabelError:  # the names for the message are made only now, since files have a million rows
            values = [
                number(field, f"line {line}'s {what}") for field, what in zip(fields, _FIELDS, strict=False)
            ]
        if values[0] < 1 or values[0] != math.floor(values[0]):
            raise LabelError(f"line {line} has the frame {fields[0]}, but MOT counts frames from 1.")
        row[:] = [*values, *(1, -1)[len(values) - 6 :]]
    return table


def _declared_names(path: Path) -> list[str]:
    if not path.is_file():
        return []
    with errors_in(path):
        return list(map(class_name, listed_names(read_text(path, MAX_SETTINGS_BYTES).splitlines(), path)))
