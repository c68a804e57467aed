"""COCO: one JSON file for each split, with boxes as corner, width and height in 0-based pixels."""

import json
import re
from collections import defaultdict
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from mao_yolo.core.boxes import area, corner_and_size
from mao_yolo.core.coco_ids import id_text
from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import Folder, split_named
from mao_yolo.data.formats.documents import read_json
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.text import class_name, enclosing, head, is_number, number, stated_size
from mao_yolo.data.limits import limit_boxes
from mao_yolo.data.listing import (
    LabelExport,
    Labels,
    Listing,
    errors_in,
    flag,
)
from mao_yolo.data.problems import LabelError, Problem, counted

_KEYS = re.compile(r'"(images|annotations|categories)"\s*:')
_OTHER_TOOLS = re.compile(r'\s*(\[|\{\s*"frames"\s*:)')
_RESULTS = re.compile("result|pred|detection|bbox|output", re.IGNORECASE)
_MOST_SPLITS = 20
_OTHER_TASKS = ("captions_", "person_keypoints_", "image_info_", "panoptic_", "stuff_")


class Coco(ManyImagesFormat):
    name = "coco"
    kept_flags = frozenset({"crowd", "area"})
    file_suffixes = (".json",)

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        files = defaultdict(list)
        for place, paths in folder.by_folder(".json").items():
            # A long "info" may come first. A folder with a file for each image is not searched through.
            searched = len(paths) <= _MOST_SPLITS
            for path in (path for path in paths if not path.name.startswith(_OTHER_TASKS)):
                if cls.is_own(path) or (searched and "{" in head(path, 64) and cls.is_own(path, 2**24)):
                    files[place].append(path)
        return cls(folder, files) if files else None

    @classmethod
    def is_own(cls, path: Path, size_bytes: int = 4096) -> bool:
        start = head(path, size_bytes)
        return bool(_KEYS.search(start)) and not _OTHER_TOOLS.match(start)

    @cached_property
    def _contents(self) -> dict[Path, Any]:
        return {path: _load(path) for paths in self.files.values() for path in paths}

    @property
    def _labelled(self) -> dict[Path, Any]:
        return {path: content for path, content in self._contents.items() if _holds_labels(content)}

    def holds_labels(self) -> bool:
        return bool(self._labelled)

    def list_samples(self, images: Folder) -> Listing:
        """Each file is a split, which is called what the file or its folder is named for, or by its stem."""
        labels = self.folder
        words = {path: split_named(path.stem) or labels.split(path.parent) for path in self._contents}
        contents = self._labelled or dict(self._contents)
        for path, content in self._contents.items():
            # Boxes with scores are results, unless they are all that a split has, as with pre-labels.
            is_missing = words[path] and words[path] not in map(words.get, contents)
            is_empty = (
                isinstance(content, dict) and content.get("annotations") == [] and words[path] != "test"
            )
            if is_missing and (is_empty or _has_boxes(content)) and not _RESULTS.search(path.stem):
                contents[path] = content
        passed_over = [path for path in self._contents if path not in contents]
        words = {path: words[path] for path in contents}
        if len(contents) > 1 and not any(words.values()):
            found = ", ".join(str(path.relative_to(labels.root)) for path in contents)
            raise UserError(f"{labels.root}: {found} are not named for splits. Name the one file to read.")

        listing = Listing(self.name, labels.root, [], {}, self.read)
        for path in passed_over:
            why = "boxes with scores, which are results" if _has_boxes(self._contents[path]) else "no boxes"
            listing.problems.append(Problem(path, f"has {why}, and is passed over.", "not-labels"))
        places = {path: self.place_of(path) for path in contents}
        for path in sorted(contents, key=lambda path: words[path] != "train"):
            with errors_in(path):
                entries, listing.category_ids[path], problems = _index(path, contents[path], words[path])
            samples = [self.pair(path, entry, images, problems) for entry in entries]
            if words[path] or len(words) > 1:
                names = (words[path], path.stem.removeprefix("instances_"), places[path], str(path))
                name = next(name for name in names if name and name not in listing.splits)
                listing.splits[name], listing.split_problems[name] = samples, problems
            else:
                listing.problems += problems
        listing.names = list(dict.fromkeys(name for ids in listing.category_ids.values() for name in ids))
        self.settle_samples(listing, images, merge=len(words) > 1)
        self.add_spare_images(listing, images)
        del self._contents  # the entries hold all that `read` needs
        return listing

    @classmethod
    def write(cls, export: LabelExport) -> None:
        """Images and categories are numbered from 1, the same in every file."""
        ids = {record.id: index for index, record in enumerate(export.records, 1)}
        files = {f"instances_{name}": records for name, records in export.splits.items()}
        listed = {record.id for records in files.values() for record in records}
        if rest := [record for record in export.records if record.id not in listed]:
            files["instances_unlisted" if files else "instances"] = rest
        categories = [{"id": index, "name": name} for index, name in enumerate(export.classes, 1)]
        for stem, records in files.items():
            images: list[dict[str, Any]] = []
            objects: list[dict[str, Any]] = []
            for record in records:
                assert record.image and record.size_wh
                size = dict(zip(("width", "height"), record.size_wh, strict=True))
                images.append({"id": ids[record.id], "file_name": record.image.name, **size})
                boxes = corner_and_size(record.boxes).round(2).tolist()
                areas = (area(record.boxes) if record.area is None else record.area).round(2).tolist()
                columns = record.labels.tolist(), boxes, areas, flag(record, "crowd")
                for label, box, pixels, crowd in zip(*columns, strict=True):
                    owners = {"id": len(objects) + 1, "image_id": ids[record.id], "category_id": label + 1}
                    objects.append({**owners, "bbox": box, "area": pixels, "iscrowd": int(crowd)})
            content = {"info": {}, "images": images, "annotations": objects, "categories": categories}
            export.write(f"annotations/{stem}.json", json.dumps(content))


def _read(image: dict[str, Any], objects: list[dict[str, Any]], categories: dict[str, str]) -> Labels:
    limit_boxes(len(objects))
    names, rows = [], []
    for record in objects:
        what = f"a box of image {image['id']}"
        if (name := categories.get(id_text(record["category_id"]))) is None:
            raise LabelError(f'{what} has "category_id" {record["category_id"]}, which "categories" lacks.')
        if not isinstance(box := record.get("bbox"), list) or len(box) != 4:
            raise LabelError(f'{what} has no "bbox" of four numbers: x, y, width and height.')
        x, y, width, height = (number(value, f'a value in the "bbox" of {what}') for value in box)
        pixels = abs(width * height) if record.get("area") in (None, "") else record["area"]
        crowd = number(record.get("iscrowd") or 0, f'the "iscrowd" of {what}')
        names.append(name)
        corners = [x, y, x + width, y + height]
        if isinstance(more := record.get("attributes"), dict) and is_number(str(more.get("rotation"))):
            corners = enclosing(corners, number(more["rotation"], f'the "rotation" of {what}'))
        rows.append([*corners, number(pixels, f'the "area" of {what}'), crowd])
    table = np.array(rows, float).reshape(-1, 6)
    size_wh = stated_size(image.get("width"), image.get("height"))
    return Labels(names, table[:, :4], size_wh, {"area": table[:, 4], "crowd": table[:, 5] != 0})


def _load(path: Path) -> Any:
    with errors_in(path):
        return read_json(path)


def _holds_labels(content: Any) -> bool:
    """False for results, for a test set without labels, and for JSON of other kinds."""
    objects = content["annotations"] if _has_boxes(content) else ()
    return any(isinstance(one, dict) and "score" not in one for one in objects)


def _has_boxes(content: Any) -> bool:
    return isinstance(content, dict) and isinstance(boxes := content.get("annotations"), list) and bool(boxes)


def _records(content: Any, key: str, *required: str) -> list[dict[str, Any]]:
    records = content.get(key) if isinstance(content, dict) else None
    if not isinstance(records, list):
        raise LabelError(f'has no list "{key}"; COCO labels have "images", "annotations" and "categories".')
    for index, record in enumerate(records):
        for field in required:
            if not isinstance(record, dict) or record.get(field) in (None, ""):
                raise LabelError(f'entry {index} of "{key}" has no "{field}".')
    return records


def _by_id(records: list[dict[str, Any]], key: str) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for record in records:
        if found.setdefault(id_text(record["id"]), record) != record:
            raise LabelError(f'two of its "{key}" have the id {record["id"]}. Give each its own.')
    return found


def _index(path: Path, content: Any, split: str | None) -> tuple[list[Entry], dict[str, int], list[Problem]]:
    """A file's images, its category ids by name, and its boxes that belong to no image."""
    categories = _by_id(_records(content, "categories", "id", "name"), "categories")
    names = {key: class_name(str(category["name"])) for key, category in categories.items()}
    images = _by_id(_records(content, "images", "id"), "images")
    objects: dict[str, list[dict[str, Any]]] = {key: [] for key in images}
    used: set[str] = set()
    strays: list[dict[str, Any]] = []
    for record in _records(content, "annotations", "image_id", "category_id"):
        used.add(id_text(record["category_id"]))
        objects.get(id_text(record["image_id"]), strays).append(record)
    entries = [
        Entry(str(image.get("file_name") or ""), partial(_read, image, objects[key], names), split, id=key)
        for key, image in images.items()
    ]
    problems = []
    if strays:
        example = f'"image_id" {strays[0]["image_id"]}'
        message = f'left out {counted(len(strays), "box")} of images that "images" lacks, such as {example}.'
        problems.append(Problem(path, message, "no-image", boxes=len(strays)))
    if "0" in names and "0" not in used:  # Roboflow adds a category without boxes above the real ones
        below = [category for key, category in categories.items() if key != "0"]
        if any(category.get("supercategory") == categories["0"]["name"] for category in below):
            del names["0"]
    ids = {name: int(number(key, "a category's id")) for key, name in names.items()}
    return entries, dict(sorted(ids.items(), key=lambda item: item[1])), problems
