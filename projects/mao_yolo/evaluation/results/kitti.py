"""KITTI's form: a file for each image, whose lines are a label's with a score at the end."""

from pathlib import Path
from urllib.parse import unquote

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.results.collector import Collector
from mao_yolo.evaluation.results.text import SCORE, file_name, read_rows, write_lines

_LAYOUT = "a KITTI result: the 15 fields of a label and then a score, with spaces between and decimal points"
_NO_3D = "-1 -1 -1 -1000 -1000 -1000 -10"
"""The values that tell the devkit that there is no 3D box."""


def read(files: list[Path], collector: Collector) -> None:
    """As in the devkit, the case of a type does not matter and other images' files are not read."""
    split = collector.split
    ids = {annotation.id for annotation in split.annotations}
    own = {name: file for file in files if (name := unquote(file.stem)) in ids}
    if not own:
        raise UserError(
            f'{files[0].parent}: no file is named after a class or an image of the split "{split.name}"; '
            f"the first is {files[0].name}. Choose the split that these results are for with --split."
        )
    spellings = {name.lower(): name for name in collector.labels} | {name: name for name in collector.labels}
    for image, file in own.items():
        types, values = read_rows(file, (4, 5, 6, 7, 15), _LAYOUT)
        if types:
            names = [spellings.get(name) or spellings.get(name.lower(), name) for name in types]
            collector.add(file, [image] * len(names), names, values)
    if others := len(files) - len(own):
        collector.notify(
            f'Files not read, since their images are not in the split "{split.name}": {others:,}.'
        )
    if absent := sorted(ids - set(own)):
        collector.notify(
            f"Images with no result file, so no detections: {len(absent):,}, such as {absent[0]}."
        )


def write(split: Split, found: Found, folder: Path) -> Path:
    for annotation, own in zip(split.annotations, found.by_image(split), strict=True):
        each = zip(own.labels, own.boxes.tolist(), own.scores.tolist(), strict=True)
        write_lines(
            folder / file_name(annotation.id),
            (
                f"{name} -1 -1 -10 {x1:.4f} {y1:.4f} {x2:.4f} {y2:.4f} {_NO_3D} {score:{SCORE}}\n"
                for name, (x1, y1, x2, y2), score in each
            ),
        )
    return folder
