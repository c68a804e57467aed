"""Reads a text file for each image, whose rows are KITTI's, YOLO's, or a name with a score and corners."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from mao_yolo.core.boxes import box_wh, per_corner
from mao_yolo.core.coco_ids import id_text
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import image_size
from mao_yolo.core.name_list import listed_names
from mao_yolo.evaluation.results.collector import Collector
from mao_yolo.evaluation.results.images import OUTSIDE
from mao_yolo.evaluation.results.text import is_number, is_row, read_lines, read_rows

_NAMES_FILE = "classes.txt"
_HEADERS = ("name", "names", "class", "classes", "label", "labels")
_KITTI, _SHORT, _TRACKED = (4, 5, 6, 7, 15), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 6)
_LAYOUTS = {
    _KITTI: "a KITTI result: the 15 fields of a label and then a score",
    _SHORT: 'a result such as "CLASS X Y WIDTH HEIGHT SCORE", which YOLO writes with --save-conf, or '
    '"NAME SCORE LEFT TOP RIGHT BOTTOM"',
    _TRACKED: '"CLASS X Y WIDTH HEIGHT SCORE TRACK", as the first row is',
}
_LARGEST_SHARE = 1.5
"""A YOLO box may overhang its image a little. Larger numbers are pixels."""


def _columns(files: Sequence[Path]) -> tuple[int, ...]:
    """The columns that hold numbers, judging by the first row."""
    fields = next((line.split() for file in files for line in read_lines(file) if is_row(line)), [])
    numbers = len(list(takewhile(is_number, fields[:0:-1])))
    if len(fields) == 7 and numbers == 6 and fields[0].isdecimal():
        return _TRACKED
    return _KITTI if len(fields) > 14 else _SHORT


def _read_file(file: Path, columns: tuple[int, ...], collector: Collector) -> tuple[list[str], np.ndarray]:
    """A name may hold spaces, so a row with too many numbers would pass as an unknown class."""
    layout = f"{_LAYOUTS[columns]}, with spaces between and decimal points"
    names, values = read_rows(file, columns, layout)
    for name in dict.fromkeys(names):
        if any(map(is_number, name.split()[1:])) and collector.label(name) is None:
            raise UserError(f'{file}: the row that starts with "{name[:60]}" is too long for {layout}.')
    return names, values


def _score_last(values: np.ndarray) -> np.ndarray:
    return np.roll(values, -1, axis=1)


def _from_pixels(source: Path, values: np.ndarray) -> np.ndarray:
    """The score comes before or after the corners. It is the end that stays within 0 to 1."""
    readings = [_score_last(values), values]
    fitting = [rows for rows in readings if ((rows[:, 4] >= 0) & (rows[:, 4] <= 1)).all()]
    if len(fitting) != 1:
        fitting = [rows for rows in fitting or readings if (box_wh(rows[:, :4]) >= 0).all()]
    if len(fitting) != 1:
        raise UserError(
            f"{source}: cannot tell which of a row's five numbers is the score. "
            'Write "NAME SCORE LEFT TOP RIGHT BOTTOM", with scores from 0 to 1.'
        )
    return fitting[0]


def _from_shares(values: np.ndarray) -> np.ndarray:
    """Corners as shares of the image. The score is last, as in YOLO, unless that puts the boxes outside."""

    def corners(rows: np.ndarray) -> np.ndarray:
        return np.hstack([rows[:, :2] - rows[:, 2:4] / 2, rows[:, :2] + rows[:, 2:4] / 2, rows[:, 4:]])

    last, first = corners(values), corners(_score_last(values))
    inside_last, inside_first = ((np.abs(rows[:, :4] - 0.5) < 0.51).all(1).mean() for rows in (last, first))
    return first if inside_last < 0.7 and inside_first > 0.95 else last


def _sizes(collector: Collector, places: Sequence[int]) -> np.ndarray:
    sizes = {}
    for place in dict.fromkeys(places):
        annotation = collector.split.annotations[place]
        size_wh = annotation.size_wh or (image_size(annotation.image) if annotation.image else None)
        if size_wh is None:
            raise UserError(
                f"{collector.source}: its boxes are shares of the images' sizes, and that of "
                f"{annotation.id} is not known. Say where the images are with --images DIR."
            )
        sizes[place] = (*per_corner(size_wh), 1)
    return np.array([sizes[place] for place in places])


def _class_names(
    numbers: list[str], stated: Mapping[int, str], names_file: Path | None, collector: Collector
) -> list[str]:
    """Numbers index the results' own list of classes, or else mean what they do in YOLO labels."""
    classes = collector.split.classes
    if names_file:
        own = dict(enumerate(listed_names(read_lines(names_file), names_file)))
        if own.get(0, "").lower() in _HEADERS and own[0] not in classes:
            raise UserError(f'{names_file} begins with "{own[0]}". If that is a heading, delete the line.')
        collector.declare(own.values())
        if beyond := [number for number in numbers if int(number) not in own]:
            raise UserError(f"{names_file} has {len(own)} names, too few for the class number {beyond[0]}.")
        return [own[int(number)] for number in numbers]
    if not stated and any(name.isdecimal() for name in classes):
        collector.declare(classes)
        return numbers
    table = {str(number): name for number, name in (stated or dict(enumerate(classes))).items()}
    names = collector.name_numbers(numbers, table, assumed=not stated)
    return [names[number] for number in numbers]


def read(files: list[Path], collector: Collector, stated: Mapping[int, str]) -> None:
    """`stated` names the class numbers of YOLO labels. Other images' files are not read."""
    source = collector.source
    root = source if source.is_dir() else source.parent
    names_file = next((file for file in files if file.name == _NAMES_FILE), None)
    named = {
        unquote(file.relative_to(root).with_suffix("").as_posix()): file
        for file in files
        if file != names_file
    }
    images = collector.images.by_id_or_name(source, named, ids_first=False)
    collector.count_images(images, lists_all=True)
    own = {named[name]: place for name, place in images.items() if place != OUTSIDE}
    columns = _columns(list(own))
    rows = [_read_file(file, columns, collector) for file in own]
    names = [name for each, _ in rows for name in each]
    if not names:
        return
    places = [place for place, (each, _) in zip(own.values(), rows, strict=True) for _ in each]
    values = np.concatenate([each[:, :5] for _, each in rows])

    with np.errstate(all="ignore"):  # `add` names the row of a value that is not finite
        in_shares = columns != _KITTI and (np.abs(values) <= _LARGEST_SHARE).all(1).mean() > 0.5
        if in_shares:
            values = _from_shares(values) * _sizes(collector, places)
        elif columns != _KITTI:
            values = _from_pixels(source, values)
    numbers = [id_text(float(name)) if is_number(name) else name for name in names]
    if all(map(str.isdecimal, numbers)) and (
        in_shares or not any(map(str.isdecimal, collector.split.classes))
    ):
        names = _class_names(numbers, stated, names_file, collector)
    start = 0
    for file, (each, _) in zip(own, rows, strict=True):
        part = slice(start, start := start + len(each))
        collector.add(file, places[part], names[part], values[part])
