"""Some of a model's classes, under names of the user's, as `--classes person Car=car,truck` chooses them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.suppression import Suppression

ClassSpecs = str | Sequence[str] | Mapping[str, str | Sequence[str]]
"""Texts such as `person` and `Car=car,truck`, or the same as a mapping, `{"Car": ["car", "truck"]}`."""
ClassChoice = dict[str, tuple[str, ...]]
"""Each chosen class's name, and the model's classes that it stands for."""


def _pairs(specs: ClassSpecs, known: Sequence[str]) -> list[tuple[str, Sequence[str]]]:
    if isinstance(specs, Mapping):
        return [(name, [own] if isinstance(own, str) else own) for name, own in specs.items()]
    pairs: list[tuple[str, Sequence[str]]] = []
    for spec in [specs] if isinstance(specs, str) else specs:
        if not isinstance(spec, str):
            raise UserError(f'A class is a text such as "person" or "Car=car,truck", not {spec!r}.')
        name, equals, own = (spec, "", "") if spec in known else spec.partition("=")
        pairs.append((name.strip(), ([own] if own in known else own.split(",")) if equals else [name]))
    return pairs


def parse_classes(specs: ClassSpecs, known: Sequence[str]) -> ClassChoice:
    """Check a choice among a model's `known` classes. Their letter case does not matter."""
    spellings = {name.casefold(): name for name in known} | {name: name for name in known}
    choice: ClassChoice = {}
    owners: dict[str, str] = {}
    for name, asked in _pairs(specs, known):
        if not name or not asked or not all(map(str.strip, asked)):
            raise UserError(
                f'"{name}={",".join(asked)}" is not CLASS or NAME=CLASS,CLASS, as Car=car,truck is.'
            )
        for each in map(str.strip, asked):
            if (own := spellings.get(each) or spellings.get(each.casefold())) is None:
                raise unknown("class of this model called", each, known)
            if owners.setdefault(own, name) != name:
                raise UserError(f'The model\'s class "{own}" cannot be both "{owners[own]}" and "{name}".')
            choice[name] = tuple(dict.fromkeys((*choice.get(name, ()), own)))
    if not choice:
        raise UserError("Name at least one class.")
    return choice


@dataclass(frozen=True)
class _MergingSuppression(Suppression):
    """Merges the classes before it suppresses, so that a van is not both a car and a truck."""

    columns: tuple[tuple[int, ...], ...] = ()
    best_only: bool = False

    def __call__(self, xyxy: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if self.best_only:
            scores = scores * (scores.argmax(1)[:, None] == np.arange(scores.shape[1]))
        return super().__call__(xyxy, np.stack([scores[:, own].max(1) for own in self.columns], 1))


def choosing(
    suppression: Suppression, choice: ClassChoice, known: Sequence[str], best_only: bool = False
) -> Suppression:
    """Return the same settings for the chosen ones of the `known` classes, whose ids it then gives.

    With `best_only`, a box whose best class was not chosen is left out, and not given its best chosen one.
    """
    columns = tuple(tuple(map(known.index, own)) for own in choice.values())
    return _MergingSuppression(**vars(suppression), columns=columns, best_only=best_only)


def with_classes(card: ModelCard, choice: ClassChoice) -> ModelCard:
    """Return a card for a detector that reports the chosen classes under the card's `suppression`."""
    return replace(card, classes=tuple(choice), suppression=choosing(card.suppression, choice, card.classes))
