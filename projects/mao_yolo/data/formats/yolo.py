"""YOLO: one text file for each image, with a class number and a box in fractions of the image's size."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import yaml

from mao_yolo.core.boxes import centre_and_size
from mao_yolo.core.errors import UserError
from mao_yolo.core.file_names import parts_of
from mao_yolo.data.folder import SPLIT_NAME, Folder, split_named
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.text import NAME_FILES, class_name, head, label_files, number, rows
from mao_yolo.data.limits import MAX_CLASSES, MAX_SETTINGS_BYTES, read_text
from mao_yolo.data.listing import LabelExport, Labels, Listing, SampleFiles, errors_in
from mao_yolo.data.lists import SampleIndex, read_lines, write_lists
from mao_yolo.data.problems import LabelError, Problem, counted

_YAML_SUFFIXES = (".yaml", ".yml")
_FURTHEST = 2.0
"""A fraction may run over the image's edge, but beyond this it is surely a pixel count."""


@dataclass
class _Settings:
    """What a data.yaml or a file of class names says."""

    file: Path
    names: dict[int, str]
    splits: dict[str, list[str]] = field(default_factory=dict)
    base: str = ""
    keypoints: bool = False

    def locate(self, entry: str) -> Path | None:
        """A split's folder or list. A stale path is matched by its end to what lies beside the file."""
        stated = Path(os.path.normpath(self.file.parent / self.base / entry))
        local = _beneath(self.file.parent, entry)
        if not os.access(stated, os.R_OK) or (local and local.samefile(stated)):
            return local
        if local and Path(self.base, entry).is_absolute():
            raise UserError(
                f'{self.file}: "{entry}" could be {stated}, as written, or {local}, beside the file. '
                "Write the one that you mean as a relative path."
            )
        return stated

    @property
    def root(self) -> Path:
        """The folder that holds every split."""
        here = self.file.parent
        found = filter(None, (self.locate(entry) for entries in self.splits.values() for entry in entries))
        places = [path.parent for path in found]
        if all(place.is_relative_to(here) for place in places):
            return here
        common = Path(os.path.commonpath(places))
        return common.parent if common.name == "images" else common


def _find_settings(folder: Folder) -> _Settings | None:
    """The outermost data.yaml, or else Darknet's or LabelImg's list of names."""
    yamls = [path for path in folder.files(*_YAML_SUFFIXES) if re.search(r"\b(names|nc)\W*:", head(path))]
    lists = [*folder.files(".names", ".labels"), *(f for f in folder.files(".txt") if f.name in NAME_FILES)]
    if yamls:
        return _read_settings(min(yamls, key=lambda path: (len(path.parts), path.stem != "data")))
    if not lists:
        return None
    depth = min(len(path.parts) for path in lists)
    first, *others = (path for path in lists if len(path.parts) == depth)
    names = read_lines(first, MAX_SETTINGS_BYTES)
    for other in others:
        if read_lines(other, MAX_SETTINGS_BYTES) != names:
            with errors_in(other):
                raise LabelError(f"lists other classes, or another order, than {first}. Keep one of them.")
    return _Settings(first, dict(enumerate(map(class_name, names))))


def _read_settings(path: Path) -> _Settings:
    """Every value is read as text, so that classes called `no` or `01` keep their names."""
    with errors_in(path):
        try:
            content = yaml.load(read_text(path, MAX_SETTINGS_BYTES), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            raise LabelError(f"is not valid YAML: {' '.join(str(error).split())}") from error
        if not isinstance(content, dict):
            raise LabelError("is not a data.yaml, which has the keys `names`, `train` and `val`.")
        splits = {}
        for key, value in content.items():
            if (entries := _texts(value)) and SPLIT_NAME.fullmatch(key):
                splits[split_named(key) or key] = entries
            elif entries == [f"{key}.txt"]:
                splits[key] = entries
        base = "".join(_texts(content.get("path"))[:1])
        return _Settings(path, _names(content), splits, base, "kpt_shape" in content)


class Yolo(FilePerImageFormat):
    name = "yolo"
    file_suffixes = _YAML_SUFFIXES
    relative_boxes = True
    unlabelled_is_background = True

    settings: _Settings | None = None

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        format, files = label_files(folder)
        return cls(folder, files) if format == cls.name else None

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """The text labels in the folder that holds a data.yaml's splits."""
        settings = _read_settings(path)
        folder = Folder(settings.root)
        if not (files := label_files(folder)[1]):
            raise UserError(f"{folder.root}: found no labels as YOLO text, which {path.name} calls for.")
        labels = cls(folder, files)
        labels.settings = settings
        return labels

    def list_samples(self, images: Folder) -> Listing:
        """The class names and the splits come from a data.yaml or the like, if there is one."""
        self.settings = settings = self.settings or _find_settings(self.folder)
        listing = super().list_samples(images)
        if settings and settings.names:
            listing.names = list(dict.fromkeys(settings.names.values()))
        else:
            message = (
                "no data.yaml, classes.txt or .names file names the classes, so they go by their numbers."
            )
            listing.problems.append(Problem(self.folder.root, message, "no-names"))
        if settings:
            _apply_splits(listing, settings)
        return listing

    def read(self, sample: SampleFiles) -> Labels:
        """A polygon gives the box around it, and key points are passed over."""
        settings, names, corners = self.settings, [], []
        for line, fields in rows(sample.labels) if sample.labels != sample.image else ():
            if settings and settings.keypoints:
                fields = fields[:5]
            if len(fields) < 5 or len(fields) % 2 == 0:
                raise LabelError(
                    f"{line} has {counted(len(fields), 'field')}. YOLO's rows are a class number and then "
                    "centre x, centre y, width and height, or a polygon's points, with spaces between."
                )
            index, *values = (number(text, f"a field of {line}") for text in fields)
            if (largest := max(values, key=abs)) > _FURTHEST or largest < -_FURTHEST:
                raise LabelError(
                    f"{line} holds {largest:g}, but YOLO's boxes are fractions of the image's size."
                )
            names.append(_name(settings, index, line))
            if len(values) == 4:
                x, y, width, height = values
                corners.append([x - width / 2, y - height / 2, x + width / 2, y + height / 2])
            else:
                corners.append([min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])])
        return Labels(names, np.array(corners, float).reshape(-1, 4))

    @classmethod
    def write(cls, export: LabelExport) -> None:
        """Splits become lists of images, since VOC's overlap and so cannot be folders."""
        for record in export.records:
            assert record.size_wh
            table = centre_and_size(record.boxes, record.size_wh).tolist()
            lines = [
                f"{label} {' '.join(f'{value:.6f}' for value in row)}\n"
                for label, row in zip(record.labels.tolist(), table, strict=True)
            ]
            export.write(f"labels/{record.id}.txt", "".join(lines))
        lists = {
            name: [f"./{cls.images_folder}/{record.image.name}" for record in records if record.image]
            for name, records in export.splits.items()
        }
        write_lists(export.root, lists)
        settings = {name: f"{name}.txt" for name in lists} | {"names": dict(enumerate(export.classes))}
        export.write("data.yaml", yaml.safe_dump(settings, allow_unicode=True, sort_keys=False))


def _name(settings: _Settings | None, index: float, line: str) -> str:
    if not index.is_integer() or index < 0:
        raise LabelError(f"{line} starts with {index:g}, which is not a class number.")
    if not (settings and settings.names):
        return str(int(index))
    if index not in settings.names:
        known = f"{min(settings.names)} to {max(settings.names)}"
        raise LabelError(f"{line} has class {index:g}, but {settings.file.name} names classes {known}.")
    return settings.names[int(index)]


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [one for one in values if isinstance(one, str) and one not in ("", "~", "null")]


def _names(content: dict[str, Any]) -> dict[int, str]:
    names = content.get("names", [])
    if isinstance(names, list):
        names = {str(index): name for index, name in enumerate(names)}
    if not isinstance(names, dict) or not all(
        key.isdecimal() and isinstance(name, str) and name.strip() for key, name in names.items()
    ):
        raise LabelError("`names` must be a list of class names, or map class numbers to names.")
    if len(names) > MAX_CLASSES:
        raise LabelError(f"names {len(names):,} classes; the limit is {MAX_CLASSES:,}.")
    if names and (stated := _texts(content.get("nc"))) and number(stated[0], "`nc`") != len(names):
        raise LabelError(f"`nc` is {stated[0]}, but `names` has {counted(len(names), 'name')}. Correct one.")
    return {int(key): class_name(names[key]) for key in sorted(names, key=int)}


def _beneath(root: Path, entry: str) -> Path | None:
    """The longest end of a path from another machine that exists under `root`."""
    parts = parts_of(entry)
    tails = (root.joinpath(*parts[start:]) for start in range(len(parts)))
    return next((path for path in tails if os.access(path, os.R_OK)), None)


def _apply_splits(listing: Listing, settings: _Settings) -> None:
    """Splits that data.yaml names take the place of those guessed from folders."""
    splits, by_name = {}, SampleIndex(listing.samples)
    for name, entries in settings.splits.items():
        members = []
        for entry in entries:
            path = settings.locate(entry) or _beneath(listing.root, entry)
            if path and not path.is_relative_to(listing.root):
                raise UserError(
                    f"{settings.file}: {path} lies outside the folder. Give this file as the data."
                )
            if path and path.is_file():
                listed, problems = by_name.resolve(path, read_lines(path))
                members += listed
                listing.split_problems.setdefault(name, []).extend(problems)
            elif path:
                depth = len(path.parts)
                members += [
                    one for one in listing.samples if one.image and one.image.parts[:depth] == path.parts
                ]
        if members := list(dict.fromkeys(members)) or listing.splits.get(name, []):
            splits[name] = members
        elif name != "test":
            message = f"`{name}` is {', '.join(entries)}, where no labelled images were found."
            listing.problems.append(Problem(settings.file, message, "no-split"))
    listing.splits |= splits
