"""Turns the names in label files into class indices. Classes are matched by name, never by order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from shlex import quote

import numpy as np

from mao_yolo.core.annotations import IGNORE_REGION, LEFT_OUT
from mao_yolo.core.errors import UserError
from mao_yolo.data.presets import Preset
from mao_yolo.data.problems import Problem, counted

ClassMap = Mapping[str, str | None]
"""The new name for each class that is to be renamed or merged; None drops the class."""


def as_class_map(value: object) -> dict[str, str | None]:
    """Check a caller's class map. An empty new name drops a class, as on the command line."""
    pairs = value or {}
    if not isinstance(pairs, Mapping) or not all(
        isinstance(old, str) and isinstance(new, str | None) for old, new in pairs.items()
    ):
        example = {"Van": "Car", "bus": None}
        raise UserError(f"class_map must map names to names or None, as {example} does, not {value!r}.")
    return {old: new or None for old, new in pairs.items()}


class ClassTable:
    """The classes of a data set: its `names`, merged by a preset and then by the user's `class_map`.

    With a model's `classes`, labels index those instead.
    """

    def __init__(
        self, names: Sequence[str], preset: Preset | None, class_map: ClassMap, classes: Sequence[str] | None
    ) -> None:
        self._preset = preset.class_map if preset else {}
        self._class_map = class_map
        self._model = classes or ()
        targets = dict.fromkeys(self.target(name) for name in (*self._preset, *names))
        usual = [class_map.get(name, name) for name in preset.classes] if preset else []
        own = dict.fromkeys(name for name in (*usual, *targets) if name is not None and name in targets)
        self.classes = tuple(classes or own)
        self._indices: dict[str | None, int] = {name: index for index, name in enumerate(self.classes)}
        self._spellings = defaultdict(list)
        for name in self.classes:
            self._spellings[name.casefold()].append(name)

    def target(self, name: str) -> str | None:
        """The class that a name in the files stands for; None if it is left out."""
        if self._class_map.get(name, name) == IGNORE_REGION:
            return None
        if name in self._class_map:
            mapped = self._class_map[name]
            if mapped is None or name in self._preset or mapped not in self._preset:
                return mapped
            name = mapped  # a misspelling of one of the preset's names
        merged = self._preset.get(name, name)
        if name in self._model and merged not in self._model:
            return name
        return merged and self._class_map.get(merged, merged)

    def with_ignore_regions(self, names: Iterable[str]) -> list[str]:
        """The names, with `IGNORE_REGION` in place of those that the class map makes ignore regions."""
        return [IGNORE_REGION if self._class_map.get(name) == IGNORE_REGION else name for name in names]

    def labels(self, names: Iterable[str]) -> np.ndarray:
        """(N,) indices into `classes`; `LEFT_OUT` also for the names that `problems` reports."""
        return np.array([self._indices.get(self.target(name), LEFT_OUT) for name in names], np.int64)

    def problems(self, files: Iterable[tuple[Path, Sequence[str]]]) -> list[Problem]:
        """Names that are no class or differ from one only by case, and boxes that the user drops."""
        boxes: Counter[str] = Counter()
        holders: dict[str, dict[Path, None]] = defaultdict(dict)
        for file, names in files:
            boxes.update(names)
            for name in set(names):
                holders[name][file] = None
        problems = []
        for name, count in boxes.items():
            first = next(iter(holders[name]))
            extent = f"{counted(count, 'box')} in {counted(len(holders[name]), 'file')}"
            if self._class_map.get(name, name) is None:
                message = f'class "{name}" is left out, as asked: {extent}.'
                problems.append(Problem(first, message, f"dropped-class {name}", boxes=count))
            elif fault := self._fault(name, boxes):
                message = f"{fault[0]}\n{extent} {'has' if count == 1 else 'have'} it. {fault[1]}"
                problems.append(Problem(first, message, f"class {name}", fatal=True, boxes=count))
        return problems

    def _fault(self, name: str, boxes: Counter[str]) -> tuple[str, str] | None:
        """What is wrong with a name, and the fix."""
        if (target := self.target(name)) is None:
            return None
        other_cases = [other for other in self._spellings.get(target.casefold(), ()) if other != target]
        merge = (
            f"To merge it, add --class-map {quote(name + '=' + (other_cases[0] if other_cases else 'CLASS'))}"
        )
        if target not in self._indices:
            owner = "the model's" if self._model else "the data set's"
            fault = f'class "{target}" is not among {owner} classes ({", ".join(self.classes)}).'
            return (
                fault,
                f"{merge}." if other_cases else f"{merge}; to drop it, --class-map {quote(name + '=')}.",
            )
        if not other_cases or self._model or self._class_map.keys() & {name, *other_cases}:
            return None
        if (boxes[name], other_cases[0]) > (boxes[other_cases[0]], name):
            return None  # the rarer spelling is the one to report
        fault = f'class "{target}" differs from "{other_cases[0]}" only by letter case.'
        return fault, f"{merge}; to keep both, --class-map {quote(name + '=' + name)}."
