"""What the readers of all forms share: resolving names, checking numbers and gathering the rows."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from shlex import quote

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.boxes import box_wh
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.flat import Found, Objects, overlapping
from mao_yolo.evaluation.results.images import OUTSIDE, ImageIndex

_LARGEST = 1e12
_LEAST_EVIDENCE = {True: 2, False: 20}
"""How many objects must contradict a numbering of classes that was assumed, or that the labels state."""


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.replace("_", " ").split())).casefold()


class Collector:
    """Gathers the detections of one split from any number of files under `source`."""

    def __init__(
        self, source: Path, split: Split, class_map: Mapping[str, str | None], notify: Callable[[str], None]
    ) -> None:
        self.source, self.split, self.notify, self.images = source, split, notify, ImageIndex(split)
        self._labels: dict[str, int] = {}
        for annotation in split.annotations:
            self._labels.update(zip(annotation.names, annotation.labels.tolist(), strict=True))
        self._labels |= {name: label for label, name in enumerate(split.classes)}
        self._named_numbers = {old for old in class_map if old.isdecimal() and old not in self._labels}
        for old, new in class_map.items():
            if new is None or new in self._labels:
                self._labels.setdefault(old, LEFT_OUT if new is None else self._labels[new])
        self._spellings = defaultdict(set)
        for name, label in self._labels.items():
            self._spellings[_spelling(name)].add(label)
        self._covered: set[int | None] = set()
        self.declare(name for name in class_map if class_map[name] == name)
        self._numbering: tuple[dict[str, str], bool] | None = None
        self._left_out: Counter[str] = Counter()
        self._parts = [(np.zeros(0, int), np.zeros(0, int), np.zeros((0, 5)))]

    def label(self, name: str) -> int | None:
        """The name's class, `LEFT_OUT`, or None if it is unknown. Case and underscores need not agree."""
        if name in self._labels:
            return self._labels[name]
        alike = self._spellings.get(_spelling(name), set())
        if len(alike) > 1:
            raise UserError(
                f'{self.source}: class "{name}" is spelt like several of the labels\' classes. '
                f"Choose one with --class-map {quote(name + '=CLASS')}."
            )
        return next(iter(alike), None)

    def declare(self, names: Iterable[str]) -> None:
        """Takes the classes that the detector knows, whether or not it found any of their objects."""
        self._covered |= {self.label(name) for name in names}

    def name_numbers(self, numbers: Iterable[str], table: Mapping[str, str], assumed: bool) -> dict[str, str]:
        """The names of classes that the results give by number alone.

        They come from `table`, which is the labels' own numbering unless it is `assumed`. A class map that
        names any number replaces the table.
        """
        used = list(dict.fromkeys(numbers))
        if self._named_numbers:
            self.declare(self._named_numbers)
            return {number: number for number in used}
        for number in used:
            if number not in table:
                raise UserError(
                    f"{self.source} has the class number {number}, not one of {', '.join(table)}, so it "
                    "counts in another way than the labels. Name each number, as in "
                    f"--class-map {quote(f'{number}={self.split.classes[0]}')}."
                )
        if assumed and used:
            first = next(iter(table))
            self.notify(f"The classes come as bare numbers; {first} is read as {table[first]}, and so on.")
        self.declare(table.values())
        names = {number: table[number] for number in used}
        self._numbering = names, assumed
        return names

    def count_images(self, places: Mapping[str, int], lists_all: bool) -> None:
        """Tells of the results' images outside the split and, if `lists_all`, of those that they lack."""
        outside = [name for name, place in places.items() if place == OUTSIDE]
        if outside and len(outside) == len(places):
            raise self.images.not_in_split(self.source, outside[0])
        if outside:
            self.notify(
                f'Results left out, since their images are not in the split "{self.split.name}": '
                f"{len(outside):,} image{'s' if outside[1:] else ''}, such as {outside[0]}."
            )
        if lists_all and (absent := sorted(set(range(len(self.split))) - set(places.values()))):
            example = self.split.annotations[absent[0]].id
            self.notify(f"Images without results, so no detections: {len(absent):,}, such as {example}.")

    def add(self, file: Path, places: Sequence[int], names: Sequence[str], values: np.ndarray) -> None:
        """Takes N detections: their images' positions, their classes, and (N, 5) xyxy boxes with scores."""
        valid = (np.abs(values) < _LARGEST).all(1)
        valid[valid] = (box_wh(values[valid, :4]) >= 0).all(1)
        if not valid.all():
            row = int(valid.argmin())
            raise UserError(
                f"{file}: detection {row + 1}, a {names[row]}, has a box of negative width or height, or a "
                "value that is not finite. Check the order of its numbers."
            )
        known = {name: self.label(name) for name in set(names)}
        self._covered.update(known.values())
        indices = {name: LEFT_OUT if label is None else label for name, label in known.items()}
        images, labels = np.array(places, int), np.array([indices[name] for name in names], int)
        inside = images != OUTSIDE
        self._left_out.update(names[row] for row in np.flatnonzero(inside & (labels == LEFT_OUT)).tolist())
        kept = inside & (labels != LEFT_OUT)
        self._parts.append((images[kept], labels[kept], values[kept]))

    def _check_names(self) -> None:
        """A class that only the results have may be another word for one that only the labels have."""
        unknown = [name for name, _ in self._left_out.most_common() if self.label(name) is None]
        if not unknown:
            return
        objects = Objects.of(self.split)
        wanted = set(objects.labels[~objects.ignored].tolist()) - self._covered
        lacking = [name for label, name in enumerate(self.split.classes) if label in wanted]
        if self._covered <= {None}:
            lacking = lacking or list(self.split.classes)
        if lacking:
            raise UserError(
                f"{self.source} has classes that the labels lack ({', '.join(unknown)}), and none of the "
                f"labels' {', '.join(lacking)}. If two names mean the same, merge them, as in --class-map "
                f"{quote(f'{unknown[0]}={lacking[0]}')}. If the detector does not know a class, "
                f"{quote(lacking[0] + '=')} leaves it out, and {quote(f'{lacking[0]}={lacking[0]}')} scores "
                "it as missed."
            )

    def _check_numbering(self, found: Found, names: Mapping[str, str], assumed: bool) -> None:
        """Stops if the detections lie on objects of other classes so regularly that the numbers are off."""
        found, objects = found.ranked(), Objects.of(self.split)
        objects = objects[objects.labels != LEFT_OUT]
        pairs = overlapping(found, objects, 0.5, same_class=False).best()
        pairs = pairs.take(np.unique(pairs.objects, return_index=True)[1])
        votes = Counter(
            zip(found.labels[pairs.found].tolist(), objects.labels[pairs.objects].tolist(), strict=True)
        )
        likeliest: dict[int | None, int] = {}
        for (read_as, lies_on), _ in votes.most_common():
            if lies_on not in likeliest.values():
                likeliest.setdefault(read_as, lies_on)
        as_read = sum(count for (read_as, lies_on), count in votes.items() if read_as == lies_on)
        renumbered = sum(
            count for (read_as, lies_on), count in votes.items() if likeliest.get(read_as) == lies_on
        )
        if renumbered - as_read >= max(_LEAST_EVIDENCE[assumed], votes.total() / 2):
            meant = {number: likeliest.get(self.label(name)) for number, name in sorted(names.items())}
            advice = [quote(f"{n}={self.split.classes[at]}") for n, at in meant.items() if at is not None]
            raise UserError(
                f"{self.source} gives its classes by number, and seems to count in another way than the "
                f"labels: only {as_read:,} of {votes.total():,} objects that it finds get their own class. "
                f"Name each number. By where the boxes lie, that is --class-map {' '.join(advice)}."
            )

    def detections(self) -> list[Detections]:
        self._check_names()
        if self._left_out:
            counts = ", ".join(f"{count:,} {name}" for name, count in self._left_out.most_common())
            self.notify(f"Detections of classes that are not being scored are left out: {counts}.")
        images, labels, values = map(np.concatenate, zip(*self._parts, strict=True))
        found = Found(images, values[:, :4], labels, values[:, 4])
        if self._numbering:
            self._check_numbering(found, *self._numbering)
        return found.by_image(self.split)
