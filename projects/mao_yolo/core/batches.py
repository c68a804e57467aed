"""Grouping items into batches, as `itertools.batched` does from Python 3.12."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Yield lists of `size` items, of which the last may be shorter. Items are read only as needed."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])
