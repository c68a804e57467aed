"""A progress bar, where someone is watching."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress_bar(items: Iterable[T], title: str, total: float | None) -> Iterable[T]:
    """Pass the items through, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty() or total == 1:
        return items

    from rich.console import Console
    from rich.progress import track

    return track(items, title, total, console=Console(stderr=True), transient=True)
