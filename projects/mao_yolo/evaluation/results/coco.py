"""COCO's form: one JSON list of detections with xywh boxes, alone or as a data set's `annotations`."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import corner_and_size
from mao_yolo.core.coco_ids import id_text
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.ids import category_ids, image_ids
from mao_yolo.evaluation.results.collector import Collector
from mao_yolo.evaluation.results.images import OUTSIDE

FILE = "detections.json"


class _Content(NamedTuple):
    records: list[Any]
    images: dict[str, str]
    """The file name of each image id. It is empty for a bare list of detections, as `categories` is."""
    categories: dict[str, str]
    unfinished: bool = False
    """Whether `predict` has marked the file as cut short."""


def _names_by_id(file: Path, entries: Any, key: str) -> dict[str, str]:
    names: dict[str, str] = {}
    for entry in entries or ():
        if entry.get(key) and names.setdefault(id_text(entry["id"]), str(entry[key])) != str(entry[key]):
            raise UserError(f'{file}: the id {entry["id"]} has more than one "{key}". Give each its own.')
    return names


def _load(file: Path) -> _Content:
    try:
        stored = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid JSON: {error}.") from None
    try:
        if isinstance(stored, list):
            return _Content(stored, {}, {})
        images = _names_by_id(file, stored.get("images"), "file_name")
        categories, info = _names_by_id(file, stored.get("categories"), "name"), stored.get("info")
        unfinished = isinstance(info, dict) and info.get("complete") is False
        return _Content(list(stored["annotations"]), images, categories, unfinished)
    except (AttributeError, KeyError, TypeError):
        raise UserError(
            f"{file} is not a COCO result file, which is a list of detections. "
            "`mao-yolo predict` writes one with --save coco."
        ) from None


def _places(
    file: Path, ids: list[str], names: list[str | None], content: _Content, collector: Collector
) -> list[int]:
    """Each detection's image: by its file name where both sides have names, and else by its id."""
    images, listed, named = collector.images, content.images, [name for name in names if name]
    if (named or listed) and all(each.file_name for each in collector.split.annotations):
        if len(named) < len(names):
            raise UserError(
                f"{file}: image {ids[names.index(None)]} has no file_name, while others have. Add its name."
            )
        places = images.by_name(file, [*listed.values(), *named])
        owners: dict[str, str] = {}
        for image, name in zip(ids, named, strict=True):
            if owners.setdefault(name, image) != image:
                raise UserError(f'{file}: the images {owners[name]} and {image} are both "{name}". Keep one.')
        if content.unfinished and (lacking := len(collector.split) - len({*places.values()} - {OUTSIDE})):
            raise UserError(
                f"{file} is from a job that did not finish, and lacks {lacking:,} of the split's images. "
                "Run `mao-yolo predict` again."
            )
        collector.count_images(places, lists_all=bool(listed))
        return [places[name] for name in named]
    places = images.by_id_or_name(file, ids, ids_first=True)
    for image, place in places.items():
        if place == OUTSIDE:
            raise images.not_in_split(file, image)
    return [places[image] for image in ids]


def _class_names(numbers: list[str], stated: Mapping[int, str], collector: Collector) -> dict[str, str]:
    """The labels' category ids count. Without any, classes count from 1, or from 0 if a 0 is there."""
    split = collector.split
    assumed = split.category_ids is None
    ids = range(len(split.classes)) if assumed and "0" in numbers else category_ids(split)
    table = {str(number): name for number, name in (*zip(ids, split.classes, strict=True), *stated.items())}
    return collector.name_numbers(numbers, table, assumed)


def read(file: Path, collector: Collector, stated: Mapping[int, str]) -> None:
    """Images and classes go by their names wherever the file has them, and by their ids elsewhere."""
    content = _load(file)
    ids, file_names, categories, names = [], [], [], []
    numbers: list[float] = []
    for index, record in enumerate(content.records, 1):
        try:
            x, y, width, height = map(float, record["bbox"] if isinstance(record["bbox"], list) else ())
            numbers += (x, y, x + width, y + height, float(record["score"]))
            file_name, name = record.get("file_name"), record.get("category_name")
            ids.append(id_text(record.get("image_id", file_name) if file_name else record["image_id"]))
            categories.append(id_text(record.get("category_id", name) if name else record["category_id"]))
        except (KeyError, TypeError, ValueError, OverflowError):
            raise UserError(
                f"{file}: detection {index} needs image_id, category_id, score and a bbox of four numbers; "
                f"it is {json.dumps(record)[:160]}."
            ) from None
        file_names.append(str(file_name) if file_name else content.images.get(ids[-1]))
        names.append(str(name) if name else content.categories.get(categories[-1]))
    collector.declare(content.categories.values())
    labels: dict[str, int | None] = {}
    for category, name in dict.fromkeys(zip(categories, names, strict=True)):
        if name and labels.setdefault(category, collector.label(name)) != collector.label(name):
            raise UserError(f'{file}: category_id {category} is "{name}" and another class too. Correct one.')
    unnamed = [category for category, name in zip(categories, names, strict=True) if name is None]
    if unnamed and (content.categories or len(unnamed) < len(names)):
        raise UserError(
            f"{file}: category_id {unnamed[0]} of detection {names.index(None) + 1} has no name, while "
            'others have. Add it to "categories".'
        )
    by_number = _class_names(unnamed, stated, collector) if unnamed else {}
    classes = [name or by_number[category] for category, name in zip(categories, names, strict=True)]
    places = _places(file, ids, file_names, content, collector)
    collector.add(file, places, classes, np.array(numbers).reshape(-1, 5))


def _distinct_ends(paths: list[str | None]) -> list[str]:
    """The shortest ends of the paths that tell them apart, or nothing if an image has none."""
    parts = [PurePath(path).parts for path in paths if path]
    for depth in range(1, max(map(len, parts), default=0) + 1):
        if len(set(ends := ["/".join(each[-depth:]) for each in parts])) == len(paths):
            return ends
    return []


def write(split: Split, found: Found, folder: Path) -> Path:
    """Each detection has its class's and its image's name too, since ids change when labels are exported."""
    images, categories = image_ids(split), category_ids(split)
    names = _distinct_ends([each.file_name for each in split.annotations])
    xywh = corner_and_size(found.boxes).round(4)
    each = zip(
        found.images.tolist(), found.labels.tolist(), xywh.tolist(), found.scores.tolist(), strict=True
    )
    records = [
        {"image_id": images[image], "category_id": categories[label], "bbox": box, "score": score}
        | {"category_name": split.classes[label]}
        | ({"file_name": names[image]} if names else {})
        for image, label, box, score in each
    ]
    with atomic_write(folder / FILE) as stream:
        stream.write(json.dumps(records).encode())
    return folder / FILE
