"""Finds an image by the name that another file gives it, which may have come from any system."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from mao_yolo.core.images import IMAGE_SUFFIXES

T = TypeVar("T")

_KNOWN_SUFFIXES = IMAGE_SUFFIXES | {".xml", ".txt", ".json"}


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
