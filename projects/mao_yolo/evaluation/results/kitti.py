"""Writes KITTI's form: a file for each image, whose lines are a label's with a score at the end."""

from pathlib import Path

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.ids import image_names
from mao_yolo.evaluation.results.text import SCORE, file_name, write_lines

_NO_3D = "-1 -1 -1 -1000 -1000 -1000 -10"
"""The values that tell the devkit that there is no 3D box."""


def write(split: Split, found: Found, folder: Path) -> Path:
    """The devkit splits lines at spaces, so those in a class's name become underscores."""
    types = ["_".join(name.split()) for name in split.classes]
    if len(set(types)) < len(types):
        raise UserError("Two classes differ only in spaces and underscores, which KITTI's form cannot keep.")
    for image, own in zip(image_names(split), found.by_image(split), strict=True):
        each = zip(
            (types[label] for label in own.class_ids), own.boxes.tolist(), own.scores.tolist(), strict=True
        )
        write_lines(
            folder / file_name(image),
            (
                f"{name} -1 -1 -10 {x1:.4f} {y1:.4f} {x2:.4f} {y2:.4f} {_NO_3D} {score:{SCORE}}\n"
                for name, (x1, y1, x2, y2), score in each
            ),
        )
    return folder
