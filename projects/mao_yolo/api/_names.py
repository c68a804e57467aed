"""Short names for the runs or detectors that share a table or a legend."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from mao_yolo.core.errors import UserError


def _shared_start(sequences: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*sequences, strict=False))))


def short_names(paths: Sequence[Path], given: Sequence[str]) -> list[str]:
    """A distinct name for each path: the given one, or else the part of the path that the others lack."""
    whole = [path.absolute().parts for path in paths]
    if not given and len(paths) > 1:
        start, end = _shared_start(whole), _shared_start([parts[::-1] for parts in whole])
        given = ["/".join(parts[start : len(parts) - end]) or parts[-1] for parts in whole]
    names = list(given or [whole[0][-1]])
    if len(names) != len(paths) or len(set(names)) != len(names):
        raise UserError(
            f"{len(paths)} different names are needed, not {', '.join(names)}. Give them with --names."
        )
    return names
