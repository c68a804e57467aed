"""What the readers share: names, numbers and rows, and telling label files from other text."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from mao_yolo.core.boxes import Size
from mao_yolo.data.folder import SPLIT_NAME, Folder, is_label_folder
from mao_yolo.data.limits import MAX_LABEL_BYTES, limit_boxes, read_text
from mao_yolo.data.problems import LabelError, Problem, counted

NAME_FILES = ("classes.txt", "_classes.txt", "labels.txt", "names.txt", "class_names.txt")
SAMPLED_FILES = 20
_NO_TEXT = re.compile("[\0\ud800-\udfff]")
_NO_ROW = re.compile(r"[\s,;]*$|\s*#(?!N/A|[A-Z/0]+[!?])")
"""A blank line or a comment, which a spreadsheet's `#REF!` is not."""
_VISDRONE_ROW = re.compile(r"(-?[\d.]+ ){2}(([2-9]|\d\d)[\d.]* ){2}[01] \d\d? [0-2] [0-2]")
_LARGEST = 1e12


def class_name(text: str) -> str:
    """One spelling for names that look the same: plain single spaces, and accents joined to letters."""
    return unicodedata.normalize("NFC", " ".join(plain_text(text).split()))


def plain_text(text: str) -> str:
    """Refuse what an escape in JSON or YAML can spell, but no path or file can hold."""
    if _NO_TEXT.search(text):
        raise LabelError(f"holds {text[:60]!a}, which has a character that is not text.")
    return text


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


def filled_lines(text: str) -> list[tuple[int, str]]:
    """Each line with its number. Blank lines and comments are passed over."""
    lines = enumerate(text.splitlines(), 1)
    return [(index, line) for index, line in lines if not _NO_ROW.match(line)]


def rows(path: Path, split: Callable[[str], list[str]] = str.split) -> Iterator[tuple[str, list[str]]]:
    """The rows of one image's file: each line's name for messages, and its fields."""
    filled = filled_lines(read_text(path, MAX_LABEL_BYTES))
    limit_boxes(len(filled))
    return ((f"line {index}", split(line)) for index, line in filled)


def separated(line: str) -> list[str]:
    """The fields of a row of numbers with commas between, or with what a spreadsheet puts in their place."""
    separator = ";" if ";" in line else "," if "," in line and "\t" not in line.strip() else None
    return [field.strip(' \t"') for field in line.strip().rstrip(",;").split(separator)]


def head(path: Path, size_bytes: int = 4096) -> str:
    """The start of a file, readable enough to recognise its format whatever its encoding."""
    try:
        with path.open("rb") as file:
            return file.read(size_bytes).replace(b"\0", b"").decode("utf-8-sig", "ignore")
    except OSError:
        return ""


def own_files(folder: Folder, suffix: str, is_own: Callable[[Path], bool]) -> dict[Path, list[Path]]:
    """Each folder's files that pass the test. A folder whose first few all fail it is not read through."""
    places = folder.by_folder(suffix).items()
    likely = ((place, paths) for place, paths in places if any(map(is_own, paths[:SAMPLED_FILES])))
    return {place: list(filter(is_own, paths)) for place, paths in likely}


def label_files(folder: Folder) -> tuple[str | None, dict[Path, list[Path]]]:
    """Whether the text labels are "kitti" or "yolo", and their files in each folder."""
    return _sort_text_files(folder)[:2]


def has_rows(files: dict[Path, list[Path]]) -> bool:
    """Whether any of the files has a row like KITTI's or YOLO's."""
    return any(_format(path) for paths in files.values() for path in paths)


def unread_text(folder: Folder) -> list[Problem]:
    """A warning for each folder of text files that seem to be labels, but are not the ones that are read."""
    format, _, unread = _sort_text_files(folder)
    return [
        Problem(
            place, f"has {counted(count, 'text file')}, passed over for the {format} labels.", "two-formats"
        )
        for place, count in unread.items()
    ]


@lru_cache(maxsize=1)  # both text formats ask about the same folder
def _sort_text_files(folder: Folder) -> tuple[str | None, dict[Path, list[Path]], dict[Path, int]]:
    images = {place: {path.stem for path in paths} for place, paths in folder.by_folder("image").items()}
    likely, others, formats = {}, {}, {}
    for place, paths in folder.by_folder(".txt").items():
        beside = images.get(place, set())
        paths = [path for path in paths if path.stem in beside or not is_other_text(path)]
        if not paths or "imagesets" in map(str.lower, folder.parts(place)):
            continue
        formats[place] = "kitti" if place.name == "label_2" else next(filter(None, map(_format, paths)), None)
        named = any(map(is_label_folder, (folder.root.name, *folder.parts(place))))
        if named or any(path.stem in beside for path in paths):
            likely[place] = paths
        elif formats[place]:
            others[place] = paths
    files = dict(likely if any(formats[place] for place in likely) else others or likely)
    format = next(filter(None, (formats[place] for place in files)), "yolo" if files else None)

    # Converters leave the original labels, in a format of their own, beside the ones that they write.
    own = (place for place in files if formats[place] == format)
    labelled: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for place in own if len(set(formats.values())) > 1 else ():
        labelled[folder.place(place)].update(path.stem for path in files[place])
    for place in [place for place in files if formats[place] != format]:
        if 2 * len(labelled[folder.place(place)] & {path.stem for path in files[place]}) > len(files[place]):
            del files[place]
    unread = (place for place in (*likely, *others) if place not in files and place.name != "calib")
    return format, files, {place: len(likely.get(place) or others[place]) for place in unread}


def is_other_text(path: Path) -> bool:
    """Whether a text file is called like something else than one image's labels."""
    name = path.name.lower()
    is_known = name in (*NAME_FILES, "gt.txt", "det.txt") or name.startswith(("readme", "license"))
    return is_known or bool(SPLIT_NAME.fullmatch(name[:-4]))


def is_visdrone_row(line: str) -> bool:
    """The last four numbers tell VisDrone's rows from KITTI's, and from those of four corners."""
    return bool(_VISDRONE_ROW.fullmatch(" ".join(field.removesuffix(".0") for field in separated(line))))


def _format(path: Path) -> str | None:
    for line in head(path).splitlines():
        fields = line.split()
        if len(fields) == 8 and is_visdrone_row(line):
            return None
        if len(fields) >= 5 and all(map(is_number, fields[-4:])):
            in_pixels = any(not is_number(one) or float(one.replace(",", ".")) > 2 for one in fields[1:])
            if len(fields) >= 8 and (in_pixels or not is_number(fields[0])):
                return "kitti"
            if is_number(fields[0]):
                return "yolo"
    return None


def enclosing(corners: list[float], degrees: float) -> list[float]:
    """The upright xyxy box around one that is turned about its centre, as CVAT saves a rotated box."""
    if not degrees % 360:
        return corners
    left, top, right, bottom = corners
    cos, sin = (abs(round(function(math.radians(degrees)), 12)) for function in (math.cos, math.sin))
    width, height, x, y = right - left, bottom - top, (left + right) / 2, (top + bottom) / 2
    across, down = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
    return [x - across, y - down, x + across, y + down]
