"""Splits a data set into train, val and test, and saves the lists."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import UserError
from mao_yolo.data import Problem
from mao_yolo.data.resplit import write_split
from mao_yolo.data.splitter import SHARES
from mao_yolo.data.unlabelled import Unlabelled


@dataclass(frozen=True)
class SplitResult:
    out: Path
    """The folder to give as `data`. Its lists are in `ImageSets`."""
    splits: dict[str, list[str]]
    """The names of each split's images, as the lists have them."""
    groups: dict[str, int]
    """The number of drives or videos in each split; 0 where none are known."""
    problems: list[Problem]
    """Warnings, such as that two splits share a drive."""

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.problems))

    def to_json(self) -> dict[str, Any]:
        return {
            "out": str(self.out),
            "splits": {name: len(keys) for name, keys in self.splits.items()},
            "groups": self.groups,
            "problems": [problem.to_dict() for problem in self.problems],
            "notes": self.notes,
        }


def split(
    data: str | os.PathLike[str],
    *,
    images: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    ratios: str | Sequence[float] = "7:1:2",
    seed: int = 0,
    group: str | re.Pattern[str] | None = None,
    by_image: bool = False,
    unlabelled: Unlabelled | None = None,
) -> SplitResult:
    """Splits all the images at random, and writes the lists.

    Copies, near-duplicates and the frames of a video stay on one side. A single video is cut by time.
    Without `out`, the lists go into the data set's own folder, which must have no splits yet.

    Args:
        data: a folder, a file of labels or a data.yaml.
        images: the images' folder, if it is apart from the labels.
        out: a new folder, which gets the lists and links to the data. The data set stays as it is.
        ratios: the shares of train, val and, if there is a third, test: "8:2" or (8, 2).
        group: a regular expression for the part of each file name that names its video, in place of the
            videos that are found. If it has capture groups, the first one's text counts.
        by_image: places each image on its own, as the papers do. Scores on such a split are too high.
        unlabelled: what an image without labels is: "background" or "skip". By default the data decides.
    """
    if group is not None and by_image:
        raise UserError("Give `group` or `by_image`, not both.")
    if not isinstance(seed, Integral):
        raise UserError(f"seed must be a whole number, not {seed!r}.")
    written = write_split(
        Path(data),
        None if out is None else Path(out),
        images=Path(images) if images else None,
        shares=_shares(ratios),
        seed=int(seed),
        group=None if group is None else _pattern(group),
        keep_groups=not by_image,
        unlabelled=unlabelled,
    )
    keys = {name: [sample.key for sample in part] for name, part in written.parts.items()}
    groups = {name: len({sample.group for sample in part} - {None}) for name, part in written.parts.items()}
    return SplitResult(written.root, keys, groups, written.problems)


def _shares(ratios: str | Iterable[float]) -> dict[str, float]:
    try:
        shares = [float(each) for each in (ratios.split(":") if isinstance(ratios, str) else ratios)]
    except (TypeError, ValueError):
        shares = []
    if len(shares) not in (2, 3) or 0 in shares[:2] or not all(0 <= each < math.inf for each in shares):
        raise UserError(f"The ratios {ratios!r} are not TRAIN:VAL:TEST or TRAIN:VAL, such as 7:1:2.")
    return dict(zip(SHARES, shares, strict=False))


def _pattern(group: str | re.Pattern[str]) -> re.Pattern[str]:
    try:
        return re.compile(group)
    except (re.error, TypeError) as error:
        raise UserError(f"The group {group!r} is not a regular expression: {error}.") from error
