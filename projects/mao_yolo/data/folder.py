"""One walk over a data folder, and what the names of its sub-folders mean."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from mao_yolo.core.images import IMAGE_SUFFIXES, UNREADABLE_IMAGE_SUFFIXES
from mao_yolo.data.problems import Problem, counted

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


def is_image_folder(name: str) -> bool:
    return bool(_IMAGE_FOLDER.fullmatch(name))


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
        self.unreadable: dict[Path, str] = {}
        """The folders that could not be listed, each with the reason."""
        self._walk(root, frozenset())

    def by_folder(self, suffix: str) -> dict[Path, list[Path]]:
        """Each folder's files with that lower-case suffix; "image" stands for all kinds of image."""
        return dict(self._files[suffix])

    def files(self, *suffixes: str) -> Iterator[Path]:
        for suffix in suffixes:
            for files in self._files[suffix].values():
                yield from files

    def problems(self) -> list[Problem]:
        """What the walk had to pass over: folders that cannot be read, and pictures of other types."""
        problems = [
            Problem(
                path, f"cannot be read ({reason}), so all that it holds is left out.", "unreadable-folder"
            )
            for path, reason in self.unreadable.items()
        ]
        for suffix in sorted(UNREADABLE_IMAGE_SUFFIXES & self._files.keys()):
            paths = list(self.files(suffix))
            message = (
                f"is a {suffix} picture, which cannot be opened ({counted(len(paths), 'file')} left out). "
                "Convert them to JPEG or PNG."
            )
            problems.append(Problem(paths[0], message, f"image-type {suffix}"))
        return problems

    def parts(self, folder: Path) -> tuple[str, ...]:
        return folder.relative_to(self.root).parts

    def place(self, folder: Path) -> tuple[str, ...]:
        """What a folder of labels shares with its folder of images: ("a",) for `a/labels` and `images/a`."""
        parts = self.parts(folder)
        return tuple(part for part in parts if not (is_label_folder(part) or is_image_folder(part)))

    def split(self, folder: Path) -> str | None:
        """The split that the folder, or the nearest one above it, is named for."""
        return next(filter(None, map(split_named, reversed(self.parts(folder)))), None)

    def _walk(self, folder: Path, above: frozenset[Path]) -> None:
        if (real := folder.resolve()) in above:
            return
        try:
            with os.scandir(folder) as scan:
                entries = sorted((entry.name, _is_folder(entry)) for entry in scan if entry.name[0] != ".")
        except OSError as error:
            self.unreadable[folder] = str(error.strerror)
            return
        for name, is_folder in entries:
            if is_folder is None:
                self.unreadable[folder / name] = "the link leads nowhere"
            elif not is_folder:
                suffix = name[name.rfind(".") :].lower()
                self._files["image" if suffix in IMAGE_SUFFIXES else suffix][folder].append(folder / name)
        for name, is_folder in entries:
            if is_folder and name not in _SKIPPED:
                self._walk(folder / name, above | {real})


def _is_folder(entry: os.DirEntry[str]) -> bool | None:
    """None for a broken link to what may have been a folder. A broken file is reported by its reader."""
    if entry.is_symlink() and "." not in entry.name and not os.access(entry.path, os.F_OK):
        return None
    try:
        return entry.is_dir()
    except OSError:
        return None
