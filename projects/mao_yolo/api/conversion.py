"""Writes a data set again in another label format."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.data.convert import Converted, convert_dataset
from mao_yolo.data.problems import counted
from mao_yolo.data.unlabelled import Unlabelled


@dataclass(frozen=True)
class ConvertResult(Converted):
    @property
    def losses(self) -> list[str]:
        """A sentence for each entry of `lost`."""
        return [
            f'the {self.format} labels do not keep "{name}", which {counted(count, "box")} had.'
            for name, count in self.lost.items()
        ]

    @property
    def notes(self) -> list[str]:
        return [*map(str, self.problems), *self.losses]

    def to_json(self) -> dict[str, Any]:
        problems = [problem.to_dict() for problem in self.problems]
        return vars(self) | {"out": str(self.out), "problems": problems, "notes": self.notes}


def convert(
    data: str | os.PathLike[str],
    *,
    to: str,
    out: str | os.PathLike[str],
    link: bool = False,
    images: str | os.PathLike[str] | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
) -> ConvertResult:
    """Writes the images, the 2D boxes and the splits of `data` to the folder `out`, which appears when whole.

    Args:
        data: a folder, a file of labels or a data.yaml.
        to: the new format: `voc`, `kitti`, `yolo` or `coco`.
        out: a new or empty folder.
        link: links to the images instead of copying them.
        images: the images' folder, if it is apart from the labels.
        class_map: renames or merges classes; None drops one.
        unlabelled: what an image without labels is: "background" or "skip". By default the data decides.
    """
    written = convert_dataset(
        Path(data),
        Path(out),
        to,
        images=Path(images) if images else None,
        class_map=class_map,
        link=link,
        unlabelled=unlabelled,
    )
    return ConvertResult(**vars(written))
