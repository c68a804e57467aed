"""Holds a Python caller's arguments to the rules that argparse applies to the flags."""

import os
from collections.abc import Iterable
from numbers import Integral, Real
from typing import TypeVar, cast

from mao_yolo.core.errors import UserError, unknown

T = TypeVar("T")


def check_count(name: str, value: object) -> None:
    if not (isinstance(value, Integral) and int(value) > 0):
        raise UserError(f"{name} must be a whole number above 0, not {value!r}.")


def check_fraction(name: str, value: object) -> None:
    """None passes, since it stands for the default."""
    if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise UserError(f"{name} must be a number from 0 to 1, not {value!r}.")


def listed(values: T | Iterable[T] | None) -> list[T]:
    """Takes one name, number or path as a list of one, and None as an empty list."""
    if isinstance(values, str | os.PathLike | int):
        return [cast(T, values)]
    return [] if values is None else list(cast(Iterable[T], values))


def chosen(kind: str, names: str | Iterable[str], choices: Iterable[str]) -> list[str]:
    """Returns each name once, and raises a `UserError` for one that is not among the choices."""
    distinct, known = list(dict.fromkeys(listed(names))), list(choices)
    for name in distinct:
        if name not in known:
            raise unknown(kind, name, known)
    return distinct
