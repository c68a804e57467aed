"""One walk over a data folder, and what the names of its sub-folders mean."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from mao_yolo.core.images import IMAGE_SUFFIXES

T = TypeVar("T")

SPLIT_NAME = re.compile(r"(\d{4}_)?(train(ing|val)?|val(id|idation)?|test(ing)?)(\d{4})?", re.IGNORECASE)
"""A name that says nothing but a split."""

_LABEL_FOLDER = re.compile(r"annotations?|anns?|labels?|label_2|xmls?", re.IGNORECASE)
_IMAGE_FOLDER = re.compile(r"(jpeg|png)?_?images?|imgs?|image_2", re.IGNORECASE)
_KNOWN_SUFFIXES = IMAGE_SUFFIXES | {".xml", ".txt"}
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


def parts_of(path: str) -> list[str]:
    """The parts of a path that was written on any system."""
    return [part for part in re.split(r"[\\/]", path.strip()) if part not in ("", ".", "..")]


def stem_of(name: str) -> str:
    """A file's name without the suffixes of images and labels. Other dots belong to the name.

    Accents are joined to their letters: macOS stores them apart, and editors do not.
    """
    stem, dot, suffix = name.rpartition(".")
    if stem and (dot + suffix.lower()) in _KNOWN_SUFFIXES:
        return stem_of(stem)
    return unicodedata.normalize("NFC", name.strip())


def best(candidates: list[T], score: Callable[[T], Any]) -> list[T]:
    """The candidates that tie for the highest score."""
    if len(candidates) < 2:
        return candidates
    scores = [score(candidate) for candidate in candidates]
    highest = max(scores)
    return [candidate for candidate, its in zip(candidates, scores, strict=True) if its == highest]


class ByEnding(Generic[T]):
    """Finds things by the end of their path, since its start is often stale. Suffix and case are ignored."""

    def __init__(self, entries: Iterable[tuple[Sequence[str], T]]) -> None:
        """Each entry is the parts of a path, and the thing to find by it."""
        by_stem = defaultdict(list)
        for parts, thing in entries:
            by_stem[stem_of(parts[-1]).casefold()].append((parts, thing))
        self._found: dict[tuple[str, ...], list[T]] = {}
        for stem, alike in by_stem.items():
            self._found[stem,] = [thing for _, thing in alike]
            for parts, thing in alike if len(alike) > 1 else ():
                for start in range(len(parts) - 1):
                    self._found.setdefault((*parts[start:-1], stem), []).append(thing)

    def find(self, parts: Sequence[str]) -> list[T]:
        """The things whose path shares the longest ending with this one, its stem at least."""
        ending: tuple[str, ...] = (stem_of(parts[-1]).casefold(),)
        found = self._found.get(ending, [])
        for folder in reversed(parts[:-1]):
            if len(found) < 2 or (ending := (folder, *ending)) not in self._found:
                break
            found = self._found[ending]
        return found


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
