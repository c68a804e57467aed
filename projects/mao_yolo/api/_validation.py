"""Reads the arguments that take several values, as argparse's `nargs` and `choices` do for the flags."""

import os
from collections.abc import Iterable
from typing import Any

from mao_yolo.core.errors import unknown


def listed(values: Any) -> list[Any]:
    """Takes one name, number or path as a list of one, and None as an empty list."""
    if isinstance(values, str | os.PathLike | int):
        return [values]
    return [] if values is None else list(values)


def chosen(kind: str, names: str | Iterable[str], choices: Iterable[str]) -> list[str]:
    """Returns each name once, and raises a `UserError` for one that is not among the choices."""
    distinct, known = list(dict.fromkeys(listed(names))), list(choices)
    for name in distinct:
        if name not in known:
            raise unknown(kind, name, known)
    return distinct
