"""Darknet's and LabelImg's list of classes, which lies beside YOLO's labels and results alike."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from mao_yolo.core.errors import UserError

_COMMENT = re.compile(r"#(?!\d)|//")
_NUMBERED = re.compile(r"(\d+)(?:\s*[:,;]\s*|\s+)(\S.*)", re.ASCII)


def listed_names(lines: Iterable[str], file: Path) -> list[str]:
    """Return the names, one from each line, in the order of the class numbers."""
    kept = [(line, text) for line, text in enumerate(map(str.strip, lines), 1) if not _COMMENT.match(text)]
    rows = [row for row, (_, text) in enumerate(kept) if text]
    texts = [kept[row][1] for row in rows]
    numbered = [match for text in texts if (match := _NUMBERED.fullmatch(text))]
    if len(texts) > 1 and [match[1] for match in numbered] == list(map(str, range(len(texts)))):
        return [match[2] for match in numbered]
    steps = [after - before for before, after in pairwise(rows)]
    if max(steps, default=1) > 1 and (len(set(steps)) > 1 or len(steps) == 1):  # else, double-spaced
        line = kept[rows[next(at for at, step in enumerate(steps) if step > 1)] + 1][0]
        raise UserError(
            f"{file}: line {line} is blank, so the later names could have either of two numbers. "
            "Delete the line, or name the class that it stands for."
        )
    return texts
