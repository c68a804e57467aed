"""A CSV file with a row for each box, in 0-based pixels, as Roboflow exports for TensorFlow and RetinaNet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from mao_yolo.core.images import IMAGE_SUFFIXES
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.shapes import Shapes
from mao_yolo.data.formats.text import head, is_number, number, plain_text, stated_size
from mao_yolo.data.limits import MAX_INDEX_BYTES, read_text
from mao_yolo.data.listing import Labels, Listing
from mao_yolo.data.problems import LabelError

_CORNERS = ("xmin", "ymin", "xmax", "ymax")
_COLUMNS = ("filename", *_CORNERS, "class")
"""What a header must name. RetinaNet's files have no header, and these columns in this order."""
_OTHER_NAMES = {"image": "filename", "label": "class", "classname": "class"}
_TITLE_ROWS = 10

_Row = tuple[int, dict[str, str]]
"""A line's number, and its cells by column."""


class CsvTable(ManyImagesFormat):
    name = "csv"
    read_only = True
    file_suffixes = (".csv",)
    omits_empty = True

    @classmethod
    def is_own(cls, path: Path) -> bool:
        """A table with scores holds results."""
        layout = _layout(head(path))
        return layout is not None and not {"score", "confidence"} & set(layout[1])

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterator[Entry]:
        text = read_text(path, MAX_INDEX_BYTES)
        if not (layout := _layout(text[:4096])):
            raise LabelError(f"has no header with the columns {', '.join(_COLUMNS)}.")
        separator, columns, header_rows = layout
        if twice := next((name for name in _COLUMNS if columns.count(name) > 1), None):
            raise LabelError(f'has two columns for "{twice}". Delete one.')
        by_image: dict[str, list[_Row]] = defaultdict(list)
        for line, cells in islice(_rows(text, separator), header_rows, None):
            if not any(cells) or list(map(_column, cells)) == columns:  # joined files repeat the header
                continue
            if any(cells[len(columns) :]):
                raise LabelError(f"line {line} has more cells than the {len(columns)} columns.")
            row = dict(zip(columns, cells, strict=False))
            if not (name := row.get("filename")):
                raise LabelError(f"line {line} names no image.")
            by_image[name].append((line, row))
        return (Entry(plain_text(name), partial(_read, rows)) for name, rows in by_image.items())


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise LabelError(f"line {reader.line_num} is not valid CSV ({error}).") from error


def _column(heading: str) -> str:
    name = re.sub(r"[\s_-]", "", heading.lower())
    return _OTHER_NAMES.get(name, name)


def _layout(start: str) -> tuple[str, list[str], int] | None:
    """The separator, the columns and the number of rows above the data, if the text starts like labels."""
    for separator in ",;\t":
        for index, (_, cells) in enumerate(islice(_rows(start, separator), _TITLE_ROWS)):
            if set(columns := list(map(_column, cells))) >= set(_COLUMNS):
                return separator, columns, index + 1
            is_row = len(cells) == len(_COLUMNS) and all(not one or is_number(one) for one in cells[1:5])
            if is_row and not index and Path(cells[0]).suffix.lower() in IMAGE_SUFFIXES:
                return separator, list(_COLUMNS), 0
    return None


def _read(rows: list[_Row]) -> Labels:
    """A row without a class and corners stands for an image without objects."""
    shapes = Shapes()
    for line, row in rows:
        if any(row.get(column) for column in _COLUMNS[1:]):
            xyxy = [number(row.get(corner), f"line {line}'s {corner}") for corner in _CORNERS]
            if not row.get("class"):
                raise LabelError(f"line {line}'s class is missing.")
            if 0 < max(xyxy) <= 1 and min(xyxy[2] - xyxy[0], xyxy[3] - xyxy[1]) < 1:
                raise LabelError(f"line {line} has corners up to 1, like fractions. Give them in pixels.")
            shapes.add(row["class"], xyxy)
    return shapes.labels(stated_size(rows[0][1].get("width"), rows[0][1].get("height")))
