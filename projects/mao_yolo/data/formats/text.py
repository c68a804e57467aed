"""What the readers share: names, numbers and rows, and telling label files from other text."""

import math
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from mao_yolo.core.boxes import Size
from mao_yolo.data.folder import SPLIT_NAME, Folder, is_label_folder
from mao_yolo.data.limits import MAX_LABEL_BYTES, limit_boxes, read_text
from mao_yolo.data.problems import LabelError

NAME_FILES = ("classes.txt", "_classes.txt", "labels.txt", "names.txt", "class_names.txt")
_LARGEST = 1e12


def class_name(text: str) -> str:
    """One spelling for names that look the same: plain single spaces, and accents joined to letters."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def number(value: Any, what: str) -> float:
    """`value` as a finite number; the error says `what` it is."""
    try:
        if math.fabs(result := float(value)) < _LARGEST:
            return result
    except (TypeError, ValueError, OverflowError):
        pass
    if value is None or value == "":
        raise LabelError(f"{what} is missing.")
    hint = " Write decimals with a point." if isinstance(value, str) and "," in value else ""
    raise LabelError(f'{what} is "{str(value)[:40]}", which is not a usable number.{hint}')


def stated_size(width: Any, height: Any) -> Size | None:
    """The image size that a label file states; None where it is missing, 0 or no number."""
    try:
        size = round(number(width, "width")), round(number(height, "height"))
    except LabelError:
        return None
    return size if min(size) > 0 else None


def is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text.replace(",", ".")))
    except ValueError:
        return False


def decimal(value: float) -> str:
    """A number to two decimal places. A whole number gets no point, because some tools insist on that."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each line's name for messages, and its fields. Blank lines and comments are passed over."""
    lines = read_text(path, MAX_LABEL_BYTES).splitlines()
    filled = [(index, line) for index, line in enumerate(lines, 1) if line.lstrip()[:1] not in ("", "#")]
    limit_boxes(len(filled))
    return ((f"line {index}", line.split()) for index, line in filled)


def head(path: Path) -> str:
    """The start of a file, readable enough to recognise its format whatever its encoding."""
    try:
        with path.open("rb") as file:
            return file.read(4096).replace(b"\0", b"").decode("utf-8-sig", "ignore")
    except OSError:
        return ""


@lru_cache(maxsize=1)  # both text formats ask about the same folder
def label_files(folder: Folder) -> tuple[str | None, dict[Path, list[Path]]]:
    """Whether the text labels are "kitti" or "yolo", and their files in each folder."""
    images = {place: {path.stem for path in paths} for place, paths in folder.by_folder("image").items()}
    likely, others, formats = {}, {}, {}
    for place, paths in folder.by_folder(".txt").items():
        beside = images.get(place, set())
        paths = [path for path in paths if path.stem in beside or not _is_other_text(path)]
        if not paths or "imagesets" in map(str.lower, folder.parts(place)):
            continue
        formats[place] = "kitti" if place.name == "label_2" else next(filter(None, map(_format, paths)), None)
        named = any(map(is_label_folder, (folder.root.name, *folder.parts(place))))
        if named or any(path.stem in beside for path in paths):
            likely[place] = paths
        elif formats[place]:
            others[place] = paths
    files = likely if any(formats[place] for place in likely) else others or likely
    return next(filter(None, (formats[place] for place in files)), "yolo" if files else None), files


def _is_other_text(path: Path) -> bool:
    name = path.name.lower()
    return (
        name in NAME_FILES or name.startswith(("readme", "license")) or bool(SPLIT_NAME.fullmatch(name[:-4]))
    )


def _format(path: Path) -> str | None:
    for line in head(path).splitlines():
        fields = line.split()
        if len(fields) >= 5 and all(map(is_number, fields[-4:])):
            in_pixels = any(not is_number(one) or float(one.replace(",", ".")) > 2 for one in fields[1:])
            if len(fields) >= 8 and (in_pixels or not is_number(fields[0])):
                return "kitti"
            if is_number(fields[0]):
                return "yolo"
    return None
