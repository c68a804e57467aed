"""Checks a data set."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.core.arguments import as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import cache_dir
from mao_yolo.core.images import write_image
from mao_yolo.data import Problem, open_dataset
from mao_yolo.data.check import CheckReport, check_dataset
from mao_yolo.data.problems import raise_fatal, summarise
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.reports.dataset import contact_sheet


@dataclass(frozen=True)
class CheckResult:
    report: CheckReport
    """The data set, each image's annotation, and all the `statistics` that `to_json` gives."""
    sheet: Path | None
    """The contact sheet, if one was written."""
    notes: list[str]
    """The problems as sentences. Of many alike, a few stand for the rest."""

    @property
    def problems(self) -> list[Problem]:
        """Every problem, with those that stop training first."""
        return self.report.problems

    @property
    def usable(self) -> bool:
        """Whether the data can be trained on as it is."""
        return self.report.usable

    @property
    def format(self) -> str:
        return self.report.dataset.format

    @property
    def images(self) -> int:
        return self.report.statistics["images"]

    @property
    def classes(self) -> dict[str, int]:
        """The number of boxes of each class."""
        return self.report.statistics["classes"]

    @property
    def splits(self) -> dict[str, int]:
        """The number of images in each of the folder's own splits."""
        return self.report.statistics["splits"]

    def to_json(self) -> dict[str, Any]:
        return self.report.to_dict() | {"sheet": self.sheet and str(self.sheet), "notes": self.notes}


def check(
    data: str | os.PathLike[str],
    *,
    images: str | os.PathLike[str] | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    labels_only: bool = False,
    size: Size | int | None = None,
    sheet: str | os.PathLike[str] | bool = False,
    strict: bool = False,
) -> CheckResult:
    """Finds what is wrong with a data set and counts what is in it. It writes nothing but a `sheet`.

    Faults in single files come back as `problems`. Only a data set that cannot be opened at all raises.

    Args:
        data: a folder, a file of labels or a data.yaml.
        images: the images' folder, if it is apart from the labels.
        class_map: renames or merges classes; None drops one.
        unlabelled: what an image without labels is: "background" or "skip". By default the data decides.
        labels_only: decodes no image.
        size: the canvas (width, height) on which to judge the boxes' sizes; by default training's.
        sheet: a new .jpg or .png file for a contact sheet. True puts it into the cache, as the command does.
        strict: raises a `UserError` that lists the problems which would stop training, if there are any.
    """
    canvas_wh = None if size is None else as_size("size", size)
    path = Path(sheet) if sheet and sheet is not True else None
    if path and (path.exists() or path.suffix.lower() not in (".jpg", ".jpeg", ".png")):
        raise UserError(f"--sheet {path}: give a .jpg or .png file that is not there yet.")
    dataset = open_dataset(
        data, images=images, class_map=class_map, labels_only=labels_only, unlabelled=unlabelled
    )
    report = check_dataset(dataset, canvas_wh)
    written = None
    if sheet and (picture := contact_sheet(report)) is not None:
        try:
            target = path or cache_dir() / "sheets" / f"{dataset.source.root.name}.jpg"
            write_image(target, picture)
            written = target
        except OSError as error:  # the findings are worth more than the picture
            message = f"the contact sheet could not be written here: {error.strerror}."
            report.problems.append(Problem(Path(error.filename or path or ""), message, "no-sheet"))
    if strict:
        raise_fatal(report.problems)
    return CheckResult(report, written, list(map(str, summarise(report.problems))))
