"""One walk over a data folder, and what the names of its sub-folders mean."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from mao_yolo.core.images import IMAGE_SUFFIXES

T = TypeVar("T")

SPLIT_NAME = re.compile(r"(\d{4}_)?(train(ing|val)?|val(id|idation)?|test(ing)?)(\d{4})?", re.IGNORECASE)
"""A name that says nothing but a split."""

_LABEL_FOLDER = re.compile(r"annotations?|anns?|labels?|label_2|xmls?", re.IGNORECASE)
_IMAGE_FOLDER = re.compile(r"(jpeg|png)?_?images?|imgs?|image_2", re.IGNORECASE)
_SKIPPED = {"__MACOSX", "SegmentationClass", "SegmentationObject", "work_dirs"}
_SPLIT_WORDS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
    "trainval": "trainval",
}


def split_named(name: str) -> str | None:
    """The split that a file or folder is named for: "val" for `valid`, `val2017` or `instances_val`."""
    splits = {_SPLIT_WORDS[word] for word in re.findall("[a-z]+", name.lower()) if word in _SPLIT_WORDS}
    return splits.pop() if len(splits) == 1 else None


def is_label_folder(name: str) -> bool:
    return bool(_LABEL_FOLDER.fullmatch(name))


def best(candidates: list[T], score: Callable[[T], Any]) -> list[T]:
    """The candidates that tie for the highest score."""
    if len(candidates) < 2:
        return candidates
    scores = [score(candidate) for candidate in candidates]
    highest = max(scores)
    return [candidate for candidate, its in zip(candidates, scores, strict=True) if its == highest]


class Folder:
    """The files under `root`, through links, without hidden ones, in an order that is the same everywhere."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files: dict[str, dict[Path, list[Path]]] = defaultdict(lambda: defaultdict(list))
        self._walk(root, frozenset())

    def by_folder(self, suffix: str) -> dict[Path, list[Path]]:
        """Each folder's files with that lower-case suffix; "image" stands for all kinds of image."""
        return dict(self._files[suffix])

    def files(self, *suffixes: str) -> Iterator[Path]:
        for suffix in suffixes:
            for files in self._files[suffix].values():
                yield from files

    def parts(self, folder: Path) -> tuple[str, ...]:
        return folder.relative_to(self.root).parts

    def place(self, folder: Path) -> tuple[str, ...]:
        """What a folder of labels shares with its folder of images: ("a",) for `a/labels` and `images/a`."""
        parts = self.parts(folder)
        return tuple(part for part in parts if not (is_label_folder(part) or _IMAGE_FOLDER.fullmatch(part)))

    def split(self, folder: Path) -> str | None:
        """The split that the folder, or the nearest one above it, is named for."""
        return next(filter(None, map(split_named, reversed(self.parts(folder)))), None)

    def _walk(self, folder: Path, above: frozenset[Path]) -> None:
        if (real := folder.resolve()) in above:
            return
        with os.scandir(folder) as scan:
            entries = sorted((entry.name, entry.is_dir()) for entry in scan if not entry.name.startswith("."))
        for name, is_folder in entries:
            if not is_folder:
                suffix = name[name.rfind(".") :].lower()
                self._files["image" if suffix in IMAGE_SUFFIXES else suffix][folder].append(folder / name)
        for name, is_folder in entries:
            if is_folder and name not in _SKIPPED and os.access(folder / name, os.R_OK):
                self._walk(folder / name, above | {real})
