"""YOLO: one text file for each image, with a class number and a box in fractions of the image's size."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
import yaml

from mao_yolo.core.boxes import centre_and_size
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.text import has_rows, label_files, number, rows, unread_text
from mao_yolo.data.formats.yolo_rows import Layout, layout_of
from mao_yolo.data.formats.yolo_settings import YAML_SUFFIXES, Settings, beneath, find_settings, read_yaml
from mao_yolo.data.listing import LabelExport, Labels, Listing, SampleFiles
from mao_yolo.data.lists import SampleIndex, read_lines, write_lists
from mao_yolo.data.problems import LabelError, Problem, counted

_FURTHEST = 2.0
"""A fraction may run over the image's edge, but beyond this it is surely a pixel count."""
_SAMPLED_ROWS = 500
_TASKS: dict[str, Layout] = {"pose": "box", "segment": "polygon", "obb": "polygon"}
_HEADING = re.compile(r"(class|label|category)?[ _]?(names?)?|classes|labels|categories|.*:", re.IGNORECASE)


class Yolo(FilePerImageFormat):
    name = "yolo"
    file_suffixes = YAML_SUFFIXES
    relative_boxes = True
    omits_empty = True
    needs_splits = True

    def __init__(self, folder: Folder, files: dict[Path, list[Path]]) -> None:
        super().__init__(folder, files)
        self.settings: dict[Path, Settings] = {}
        """The class names and the like for each folder of labels that has any."""
        self._layout = cache(self._find_layout)

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        format, files = label_files(folder)
        return cls(folder, files) if format == cls.name else None

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """The text labels in the folder that holds a data.yaml's splits."""
        settings = read_yaml(path)
        folder = Folder(settings.root)
        if not (files := label_files(folder)[1]):
            raise UserError(f"{folder.root}: found no labels as YOLO text, which {path.name} calls for.")
        labels = cls(folder, files)
        labels.settings = dict.fromkeys(files, settings)
        return labels

    def holds_labels(self) -> bool:
        return has_rows(self.files)

    def list_samples(self, images: Folder) -> Listing:
        """The class names and the splits come from a data.yaml or the like, if there is one."""
        self.settings = self.settings or find_settings(self.folder, self.files)
        listing = super().list_samples(images)
        listing.problems += unread_text(self.folder)
        every = list(dict.fromkeys(self.settings.values()))
        if every and all(settings.names for settings in every):
            listing.names = list(dict.fromkeys(name for each in every for name in each.names.values()))
            if all(settings.names == every[0].names for settings in every):
                listing.class_numbers = every[0].names
        else:
            message = (
                "no data.yaml, classes.txt or .names file names the classes, so they go by their numbers."
            )
            listing.problems.append(Problem(self.folder.root, message, "no-names"))
        for settings in every:
            self._refuse_heading(settings)

        if with_splits := [settings for settings in every if settings.splits]:
            stated: dict[str, list[SampleFiles]] = defaultdict(list)
            by_name = SampleIndex(listing.samples)
            for settings in with_splits:
                for name, members in _stated_splits(listing, settings, by_name).items():
                    stated[name] += members
            for name, members in stated.items():  # they replace the splits that folders' names suggest
                guessed = (one for one in listing.splits.get(name, ()) if one.is_labelled and len(every) > 1)
                members += [one for one in guessed if name not in self.settings[one.labels.parent].splits]
                listing.splits[name] = list(dict.fromkeys(members))
        return listing

    def read(self, sample: SampleFiles) -> Labels:
        """A polygon gives the box around it. Key points and a track id after a box are passed over."""
        settings, names, corners = self.settings.get(sample.labels.parent), [], []
        for line, fields in rows(sample.labels):
            if len(fields) > 5:
                layout = self._layout(settings)
                if layout == "unclear":
                    raise LabelError(
                        f"{line} could be a polygon, or a box with key points. Say which in a data.yaml, "
                        "with `task: segment` or `task: pose`."
                    )
                if layout == "box" or (len(fields) % 3 == 2 and "2" in fields[7::3]):  # 2 means visible
                    fields = fields[:5]
            if len(fields) < 5 or len(fields) % 2 == 0:
                score = " Delete any column of scores." if len(fields) == 6 else ""
                raise LabelError(
                    f"{line} has {counted(len(fields), 'field')}. YOLO's rows are a class number and then "
                    f"centre x, centre y, width and height, or a polygon's points, with spaces between."
                    + score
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

    def _rows_under(self, settings: Settings | None) -> Iterator[list[str]]:
        """The fields of each row that those settings describe, from files all over the data set."""
        places = (place for place in self.files if self.settings.get(place) is settings)
        paths = [path for place in places for path in self.files[place]]
        for path in (path for start in range(64) for path in paths[start::64]):
            with suppress(LabelError):  # `read` reports it
                yield from (fields for _, fields in rows(path))

    def _find_layout(self, settings: Settings | None) -> Layout:
        if settings and settings.task in _TASKS:
            return _TASKS[settings.task]
        return layout_of(
            list(islice((row for row in self._rows_under(settings) if len(row) > 5), _SAMPLED_ROWS))
        )

    def _refuse_heading(self, settings: Settings) -> None:
        """A list that starts with `name` has a heading, unless the labels use as many classes as it has."""
        names, last = settings.names, str(len(settings.names) - 1)
        is_list = settings.file.suffix.lower() not in YAML_SUFFIXES and len(names) > 1
        if (
            is_list
            and _HEADING.fullmatch(names[0])
            and all(row[0] != last for row in self._rows_under(settings))
        ):
            raise UserError(
                f'{settings.file}: the first line, "{names[0]}", could be a heading or class 0, since no '
                f"label has class {last}. Delete a heading. If it is a class, give the names in a data.yaml."
            )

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


def _name(settings: Settings | None, index: float, line: str) -> str:
    if not index.is_integer() or index < 0:
        raise LabelError(f"{line} starts with {index:g}, which is not a class number.")
    if not (settings and settings.names):
        return str(int(index))
    if index not in settings.names:
        known = f"{min(settings.names)} to {max(settings.names)}"
        raise LabelError(f"{line} has class {index:g}, but {settings.file.name} names classes {known}.")
    return settings.names[int(index)]


def _stated_splits(
    listing: Listing, settings: Settings, by_name: SampleIndex
) -> dict[str, list[SampleFiles]]:
    """The samples of each split that a data.yaml names by folders, lists or single images."""
    splits = {}
    for name, entries in settings.splits.items():
        members, bare_folders = [], []
        for entry in entries:
            path = settings.locate(entry) or beneath(listing.root, entry)
            if path and not path.is_relative_to(listing.root):
                raise UserError(
                    f"{settings.file}: {path} lies outside the folder. Give this file as the data."
                )
            if path and path.is_file():
                is_image = path.suffix.lower() in IMAGE_SUFFIXES
                found, problems = by_name.resolve(path, [str(path)] if is_image else read_lines(path))
                listing.split_problems.setdefault(name, []).extend(problems)
                listing.backgrounds.update(one for one in found if not one.is_labelled)
            else:
                depth = len(path.parts) if path else 0
                inside = (
                    one
                    for one in listing.samples
                    if path and one.image and one.image.parts[:depth] == path.parts
                )
                found = list(inside)
                if not any(one.is_labelled for one in found):
                    bare_folders += found
            if not found and len(entries) > 1:
                message = f"`{name}` has {entry}, where no images were found."
                listing.problems.append(Problem(settings.file, message, "no-split"))
            members += found
        if 2 * len(bare_folders) <= len(members):  # more than that, and their labels were rather forgotten
            listing.backgrounds.update(bare_folders)
        if members:
            splits[name] = members
        elif name not in listing.splits and (name != "test" or listing.split_problems.get(name)):
            message = f"`{name}` is {', '.join(entries)}, where no labelled images were found."
            listing.problems.append(Problem(settings.file, message, "no-split"))
    return splits
