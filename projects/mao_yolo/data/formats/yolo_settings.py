"""YOLO's data.yaml and lists of class names, and which of them describes a folder of labels."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from mao_yolo.core.errors import UserError
from mao_yolo.core.file_names import parts_of
from mao_yolo.core.name_list import listed_names
from mao_yolo.data.folder import SPLIT_NAME, Folder, split_named
from mao_yolo.data.formats.text import NAME_FILES, class_name, head, number, plain_text
from mao_yolo.data.limits import MAX_CLASSES, MAX_SETTINGS_BYTES, read_text
from mao_yolo.data.listing import errors_in
from mao_yolo.data.problems import LabelError, counted

YAML_SUFFIXES = (".yaml", ".yml")


@dataclass(eq=False)
class Settings:
    """What a data.yaml or a file of class names says."""

    file: Path
    names: dict[int, str]
    splits: dict[str, list[str]] = field(default_factory=dict)
    base: str = ""
    task: str = ""
    """Ultralytics' word for what the rows hold after the class: "pose", "segment" or "obb"."""

    def locate(self, entry: str) -> Path | None:
        """A split's folder or list. A stale path is matched by its end to what lies beside the file."""
        stated = Path(os.path.normpath(self.file.parent / self.base / entry))
        local = beneath(self.file.parent, entry)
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


def read_yaml(path: Path) -> Settings:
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
        task = "pose" if "kpt_shape" in content else "".join(_texts(content.get("task"))[:1])
        return Settings(path, _names(content), splits, base, task)


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [plain_text(one) for one in values if isinstance(one, str) and one not in ("", "~", "null")]


def _names(content: dict[str, Any]) -> dict[int, str]:
    names = content.get("names", [])
    if isinstance(names, list):
        names = {str(index): name for index, name in enumerate(names)}
    if not isinstance(names, dict) or not all(
        key.isdecimal() and len(key) < 10 and isinstance(name, str) and name.strip()
        for key, name in names.items()
    ):
        raise LabelError("`names` must be a list of class names, or map class numbers to names.")
    if len(names) > MAX_CLASSES:
        raise LabelError(f"names {len(names):,} classes; the limit is {MAX_CLASSES:,}.")
    if names and (stated := _texts(content.get("nc"))) and number(stated[0], "`nc`") != len(names):
        raise LabelError(f"`nc` is {stated[0]}, but `names` has {counted(len(names), 'name')}. Correct one.")
    return {int(key): class_name(names[key]) for key in sorted(names, key=int)}


def beneath(root: Path, entry: str) -> Path | None:
    """The longest end of a path from another machine that exists under `root`."""
    parts = parts_of(entry)
    tails = (root.joinpath(*parts[start:]) for start in range(len(parts)))
    return next((path for path in tails if os.access(path, os.R_OK)), None)


def find_settings(folder: Folder, places: Iterable[Path]) -> dict[Path, Settings]:
    """The settings of each folder of labels: the nearest ones, since exports may lie side by side.

    A data.yaml above them all goes first, provided that it gives no number to another class.
    """
    files = [
        *(path for path in folder.files(*YAML_SUFFIXES) if _is_data_yaml(path)),
        *folder.files(".names", ".labels"),
        *(path for path in folder.files(".txt") if path.name.lower() in NAME_FILES),
    ]
    below = defaultdict(list)
    for path in files:
        for parent in path.parents:
            below[parent].append(path)
    read = cache(lambda path: read_yaml(path) if _is_yaml(path) else _read_names(path))

    @cache
    def nearest(top: Path) -> Settings:
        def rank(path: Path) -> tuple[bool, int, bool]:
            return not _is_yaml(path), len(path.parts), path.stem != "data"

        best = min(map(rank, below[top]))
        first, *others = (read(path) for path in below[top] if rank(path) == best)
        for other in others:
            if other.names != first.names:
                raise _conflict(first, other)
        return first

    found = {}
    for place in places:
        above = [top for top in (place, *place.parents) if top in below and top.is_relative_to(folder.root)]
        if not above:
            continue
        found[place] = near = nearest(above[0])
        for top in above[1:]:
            if any(path.parent == top and _is_yaml(path) for path in below[top]):
                found[place] = outer = nearest(top)
                for index, name in near.names.items():
                    if outer.names.get(index, name).casefold() != name.casefold():
                        raise _conflict(outer, near)
                outer.names = outer.names or near.names
    return found


def _conflict(first: Settings, other: Settings) -> UserError:
    way = (
        f"give {first.file} itself as the data" if _is_yaml(first.file) else "put each beside its own labels"
    )
    return UserError(
        f"{other.file}: lists other classes, or another order, than {first.file}, and either could describe "
        f"the same labels. Remove the one that the labels were not made with, or {way}."
    )


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES


def _is_data_yaml(path: Path) -> bool:
    return bool(re.search(r"\b(names|nc)\W*:", head(path, MAX_SETTINGS_BYTES)))


def _read_names(path: Path) -> Settings:
    with errors_in(path):
        names = listed_names(read_text(path, MAX_SETTINGS_BYTES).splitlines(), path)
        return Settings(path, dict(enumerate(map(class_name, names))))
