"""COCO: one JSON file for each split, with boxes as corner, width and height in 0-based pixels."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import Folder, normal, parts_of, split_named, stem_of
from mao_yolo.data.formats.text import head, number, stated_size
from mao_yolo.data.limits import MAX_INDEX_BYTES, limit_boxes, read_bytes
from mao_yolo.data.problems import LabelError, Problem, counted
from mao_yolo.data.source import Labels, Sample, Source, naming, tell_apart, unique

_KEYS = re.compile(r'"(images|annotations|categories|licenses|info)"\s*:')
_OTHER_TASKS = ("captions_", "person_keypoints_", "image_info_", "panoptic_", "stuff_")


@dataclass(slots=True)
class _Entry:
    """One image's part of a file."""

    image: dict[str, Any]
    objects: list[dict[str, Any]]
    categories: dict[str, str]


def label_files(folder: Folder) -> list[Path]:
    files = folder.files(".json")
    return [path for path in files if not path.name.startswith(_OTHER_TASKS) and _KEYS.search(head(path))]


def find(labels: Folder, images: Folder, files: list[Path]) -> Source:
    """Each file is a split, called what it or its folder is named for, or else by its stem."""
    contents = {path: _load(path) for path in files}
    labelled = {path: content for path, content in contents.items() if _holds_labels(content)}
    contents = labelled or contents
    entries: dict[Sample, _Entry] = {}
    source = Source("coco", labels.root, [], {}, lambda sample: _read(entries[sample]))
    pictures = defaultdict(list)
    for path in images.files("image"):
        pictures[stem_of(path.name).casefold()].append(path)

    words = {path: split_named(path.stem) or labels.split(path.parent) for path in contents}
    if len(contents) > 1 and not any(words.values()):
        found = ", ".join(str(path.relative_to(labels.root)) for path in contents)
        raise UserError(f"{labels.root}: {found} are not named for splits. Name the one file to read.")
    for path, content in contents.items():
        word = words[path]
        name = word if word and word not in source.splits else path.stem
        if name in source.splits:
            name = path.relative_to(labels.root).as_posix()
        with naming(path):
            found_entries, source.category_ids[path], problems = _index(path, content)
        samples = []
        for image_id, entry in found_entries.items():
            parts = parts_of(str(entry.image.get("file_name") or image_id)) or [image_id]
            stem = stem_of(parts[-1])
            candidates = _likeliest(pictures.get(stem.casefold(), []), parts, path, word, images)
            if len(candidates) > 1:
                message = f'"{parts[-1]}" could be {candidates[0]} or {candidates[1]}. Give --images.'
                problems.append(Problem(path, message, "two-images", fatal=True))
            samples.append(Sample(image_id, stem, path, candidates[0] if candidates else None))
            entries[samples[-1]] = entry
        if word or len(contents) > 1:
            source.splits[name] = samples
            source.split_problems[name] = problems
        else:
            source.problems += problems
    tell_apart(list(entries), lambda sample: f"{_short(sample.labels, labels)}/{sample.id}/{sample.key}")
    source.samples = list(entries) if len(contents) == 1 else unique(entries)
    ordered = sorted(contents, key=lambda path: words[path] != "train")
    source.names = list(dict.fromkeys(name for path in ordered for name in source.category_ids[path]))
    return source


def _short(path: Path, folder: Folder) -> str:
    return "/".join((*folder.place(path.parent), path.stem))


def _load(path: Path) -> Any:
    with naming(path):
        try:
            return json.loads(read_bytes(path, MAX_INDEX_BYTES))
        except UnicodeDecodeError as error:
            raise LabelError("is not UTF-8 text. Save it as UTF-8.") from error
        except (ValueError, RecursionError) as error:
            raise LabelError(
                f"is cut off, nested too deeply or otherwise not valid JSON ({error})."
            ) from error


def _holds_labels(content: Any) -> bool:
    """False for results, for a test set without labels, and for JSON of other kinds."""
    objects = content.get("annotations") if isinstance(content, dict) else None
    return isinstance(objects, list) and any(isinstance(one, dict) and "score" not in one for one in objects)


def _records(content: Any, key: str, *required: str) -> list[dict[str, Any]]:
    records = content.get(key) if isinstance(content, dict) else None
    if not isinstance(records, list):
        raise LabelError(f'has no list "{key}"; COCO labels have "images", "annotations" and "categories".')
    for index, record in enumerate(records):
        for field in required:
            if not isinstance(record, dict) or record.get(field) in (None, ""):
                raise LabelError(f'entry {index} of "{key}" has no "{field}".')
    return records


def _id(value: Any) -> str:
    """7, 7.0 and "7" are one id."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _by_id(records: list[dict[str, Any]], key: str) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for record in records:
        if found.setdefault(_id(record["id"]), record) != record:
            raise LabelError(f'two of its "{key}" have the id {record["id"]}. Give each its own.')
    return found


def _index(path: Path, content: Any) -> tuple[dict[str, _Entry], dict[str, int], list[Problem]]:
    """A file's images by id, its category ids by name, and its boxes that belong to no image."""
    categories = _by_id(_records(content, "categories", "id", "name"), "categories")
    names = {key: normal(str(category["name"])) for key, category in categories.items()}
    images = _by_id(_records(content, "images", "id"), "images")
    entries = {key: _Entry(image, [], names) for key, image in images.items()}
    used, strays = set(), []
    for record in _records(content, "annotations", "image_id", "category_id"):
        used.add(_id(record["category_id"]))
        entry = entries.get(_id(record["image_id"]))
        (entry.objects if entry else strays).append(record)
    problems = []
    if strays:
        example = f'"image_id" {strays[0]["image_id"]}'
        message = f'left out {counted(len(strays), "box")} of images that "images" lacks, such as {example}.'
        problems.append(Problem(path, message, "no-image", boxes=len(strays)))
    # Roboflow adds a category without boxes as the parent of the real ones.
    parents = {
        str(one.get("supercategory"))
        for one in categories.values()
        if one.get("supercategory") != one["name"]
    }
    ids = {
        key: int(number(key, "a category's id"))
        for key in names
        if key in used or not _is_dummy(key, names, parents)
    }
    return entries, {names[key]: ids[key] for key in sorted(ids, key=ids.__getitem__)}, problems


def _is_dummy(key: str, names: dict[str, str], parents: set[str]) -> bool:
    return key == "0" and (names[key] in parents or list(names.values()).count(names[key]) > 1)


def _likeliest(
    found: list[Path], parts: list[str], file: Path, split: str | None, images: Folder
) -> list[Path]:
    """The images that agree best with a `file_name`'s `parts` and with the JSON file's split and place."""
    if len(found) < 2:
        return found

    def agreement(image: Path) -> tuple[int, bool, bool, int]:
        shared = len(set(parts[:-1]) & set(image.parts))
        near = len(set(file.parts) & set(image.parts))
        return shared, images.split(image.parent) == split, image.name == parts[-1], near

    scores = [agreement(image) for image in found]
    best = max(scores)
    return [image for image, score in zip(found, scores, strict=True) if score == best]


def _read(entry: _Entry) -> Labels:
    limit_boxes(len(entry.objects))
    names, rows = [], []
    for record in entry.objects:
        what = f"a box of image {entry.image['id']}"
        if (name := entry.categories.get(_id(record["category_id"]))) is None:
            raise LabelError(f'{what} has "category_id" {record["category_id"]}, which "categories" lacks.')
        if not isinstance(box := record.get("bbox"), list) or len(box) != 4:
            raise LabelError(f'{what} has no "bbox" of four numbers: x, y, width and height.')
        x, y, width, height = (number(value, f'a value in the "bbox" of {what}') for value in box)
        area = abs(width * height) if record.get("area") in (None, "") else record["area"]
        crowd = number(record.get("iscrowd") or 0, f'the "iscrowd" of {what}')
        names.append(name)
        rows.append([x, y, x + width, y + height, number(area, f'the "area" of {what}'), crowd])
    table = np.array(rows, float).reshape(-1, 6)
    size_wh = stated_size(entry.image.get("width"), entry.image.get("height"))
    return Labels(names, table[:, :4], size_wh, {"area": table[:, 4], "crowd": table[:, 5] != 0})
