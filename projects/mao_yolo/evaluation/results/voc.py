"""The VOC devkit's form: a file for each class, with boxes that are 1-based and inclusive."""

import re
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.flat import Found, rows_by_value
from mao_yolo.evaluation.ids import image_names
from mao_yolo.evaluation.results.collector import Collector
from mao_yolo.evaluation.results.images import OUTSIDE
from mao_yolo.evaluation.results.text import SCORE, file_name, read_rows, write_lines

_FIRST_PIXEL = np.array([1, 1, 0, 0])
_LAYOUT = '"IMAGE SCORE XMIN YMIN XMAX YMAX", with spaces between and decimal points'


def class_files(files: list[Path], collector: Collector) -> dict[str, Path]:
    """Each class's file, named as the devkit does or after the class alone. Empty for another form."""
    devkit = re.compile(rf"comp\d.*?_det_(?:{re.escape(collector.split.name)}|[^_]+)_(.+)", re.DOTALL)
    stems = {file: unquote(file.stem) for file in files}
    named = [(found[1], file) for file, stem in stems.items() if (found := devkit.fullmatch(stem))]
    if not named and (classes := [stem for stem in stems.values() if collector.label(stem) is not None]):
        images = collector.images.by_id_or_name(collector.source, classes, ids_first=False)
        if set(images.values()) == {OUTSIDE}:
            named = [(stem, file) for file, stem in stems.items()]
    chosen: dict[str, Path] = {}
    for name, file in named:
        if chosen.setdefault(name, file) != file:
            raise UserError(f"{chosen[name]} and {file.name} both hold {name}. Keep one run in a folder.")
    if named and (others := sorted(set(files) - set(chosen.values()))):
        collector.notify(
            f"Files not read, as they lack a devkit name: {len(others):,}, such as {others[0].name}."
        )
    return chosen


def read(files: dict[str, Path], collector: Collector) -> None:
    rows = {name: read_rows(file, (2, 3, 4, 5, 1), _LAYOUT) for name, file in files.items()}
    images = chain.from_iterable(ids for ids, _ in rows.values())
    places = collector.images.by_id_or_name(collector.source, images, ids_first=False)
    for image, place in places.items():
        if place == OUTSIDE:
            raise collector.images.not_in_split(collector.source, image)
    for name, (ids, values) in rows.items():
        values[:, :4] -= _FIRST_PIXEL
        collector.add(files[name], [places[image] for image in ids], [name] * len(ids), values)
    collector.declare(files)
    given = {collector.label(name) for name in files}
    if absent := [name for label, name in enumerate(collector.split.classes) if label not in given]:
        collector.notify(f"These classes have no result file, so no detections: {', '.join(absent)}.")


def write(split: Split, found: Found, folder: Path) -> Path:
    images = image_names(split)
    for name, rows in zip(split.classes, rows_by_value(found.labels, len(split.classes)), strict=True):
        own = found[rows]
        each = zip(own.images.tolist(), own.scores.tolist(), (own.boxes + _FIRST_PIXEL).tolist(), strict=True)
        write_lines(
            folder / file_name(f"comp4_det_{split.name}_{name}"),
            (
                f"{images[image]} {score:{SCORE}} {x1:.4f} {y1:.4f} {x2:.4f} {y2:.4f}\n"
                for image, score, (x1, y1, x2, y2) in each
            ),
        )
    return folder
