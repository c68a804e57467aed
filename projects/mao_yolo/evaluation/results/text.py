"""Text files of results: on each line a name, then numbers."""

import re
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path

import numpy as np

from mao_yolo.core.errors import UserError

SCORE = ".9g"
"""Enough digits to keep any two float32 scores in order."""


def file_name(text: str) -> str:
    """A text file's name, with what a path cannot hold percent-encoded."""
    return re.sub(r'^\.|[\x00-\x1f/\\:*?"<>|%]', lambda m: f"%{ord(m[0]):02X}", text) + ".txt"


def write_lines(file: Path, lines: Iterable[str]) -> None:
    with file.open("x", encoding="utf-8", newline="\n") as stream:
        stream.writelines(lines)


def read_lines(file: Path) -> list[str]:
    try:
        return file.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise UserError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


def is_row(line: str) -> bool:
    """False for a blank line or a comment, which starts with a # that stands alone."""
    return line.lstrip()[:2].rstrip() not in ("", "#")


def is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def read_rows(file: Path, columns: tuple[int, ...], layout: str) -> tuple[list[str], np.ndarray]:
    """Each line's name, which may hold spaces, and its numbers in `columns`, of which one is the last."""
    names: list[str] = []
    numbers: list[float] = []
    pick, last = itemgetter(*columns), max(columns)
    for number, line in enumerate(read_lines(file), 1):
        if (fields := line.rsplit(None, last)) and ("#" not in line or is_row(line)):
            try:
                numbers += map(float, pick(fields))
            except (IndexError, ValueError):
                raise UserError(f'{file}, line {number}: "{line[:120]}" is not {layout}.') from None
            names.append(fields[0].lstrip())
    return names, np.array(numbers).reshape(-1, len(columns))
