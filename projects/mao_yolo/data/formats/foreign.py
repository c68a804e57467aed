"""Tells the label formats that are not read by their first bytes, so as to refuse them by name."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.text import head, is_other_text

ADVICE = "Export or convert the labels as COCO JSON, Pascal VOC or YOLO."
FORMATS_READ = (
    "The formats that are read are VOC, COCO, KITTI, YOLO, CVAT's XML, Label Studio's JSON, LabelMe's JSON, "
    "BDD100K, VisDrone-DET, MOT and Roboflow's CSV."
)
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
LABEL_SUFFIXES = (
    ".json",
    ".xml",
    ".csv",
    ".tsv",
    ".jsonl",
    ".ndjson",
    ".txt",
    ".tfrecord",
    ".mat",
    ".parquet",
)
_SAMPLED_FILES = 5
_NUMBER = r"-?[\d.]+"
_AS_JSON = 'In Label Studio, export as "JSON".'


class _Foreign(NamedTuple):
    name: str
    suffix: str
    start: str
    advice: str = ADVICE


_FOREIGN = (
    _Foreign("Label Studio's JSON-MIN", ".json", r'"annotation_id"\s*:|"lead_time"\s*:', _AS_JSON),
    _Foreign("Label Studio's CSV", ".csv", r"\A.*annotation_id", _AS_JSON),
    _Foreign(
        "Label Studio's predictions",
        ".json",
        r'"predictions"\s*:\s*\[[\s\S]*"result"',
        f"Submit the tasks. {_AS_JSON}",
    ),
    _Foreign("Create ML's JSON", ".json", r'"annotations"\s*:[\s\S]*"coordinates"\s*:\s*\{'),
    _Foreign("the VGG Image Annotator's JSON", ".json", r'"shape_attributes"|"_via_'),
    _Foreign("the VGG Image Annotator's CSV", ".csv", r"\A.*region_shape_attributes"),
    _Foreign("Supervisely's JSON", ".json", r'"(classTitle|geometryType)"\s*:'),
    _Foreign("Datumaro's JSON", ".json", r'"categories"\s*:\s*\{\s*"label"'),
    _Foreign("LabelMe's JSON of one image", ".json", r'"(shapes|imagePath)"\s*:', "Give its folder."),
    _Foreign("Open Images' CSV", ".csv", r"\AImageID,"),
    _Foreign("TensorFlow's records", ".tfrecord", ""),
    _Foreign("DOTA's rotated boxes", ".txt", rf"(?m)^({_NUMBER} +){{8}}[^\W\d]\S*( +\d)?\s*$"),
    _Foreign(
        "rows of a name and four corners",
        ".txt",
        rf"\A\s*[^\W\d]\S*( +{_NUMBER}){{4}}( +difficult)?\s*(\n|\Z)",
    ),
    _Foreign("Keras YOLO's rows of an image and its boxes", ".txt", rf"\A.*\.\w+ ({_NUMBER},){{4}}\d+"),
    _Foreign(
        "rows of a tracker or of VisDrone-VID",
        ".txt",
        rf"\A\d+(, ?{_NUMBER}){{8,9}}\s",
        "If they are MOT's labels, save them as gt.txt beside the video or its folder of frames.",
    ),
)


def refuse_foreign(paths: Iterable[Path]) -> None:
    """Raise an error for a file of a known format that is not read. A few in each folder are tried."""
    tried: Counter[tuple[Path, str]] = Counter()
    for path in paths:
        suffix = path.suffix.lower()
        tried[path.parent, suffix] += 1
        if tried[path.parent, suffix] <= _SAMPLED_FILES:
            start = head(path)
            for each in _FOREIGN:
                if each.suffix == suffix and re.search(each.start, start):
                    raise UserError(f"{path}: holds {each.name}, a format that is not read. {each.advice}")


def no_labels_message(folder: Folder) -> str:
    """Says that nothing in the folder is known as labels, and names a file that may have been meant."""
    message = f"{folder.root}: found no labels. {FORMATS_READ}"
    files = folder.files(*LABEL_SUFFIXES)
    if unknown := next((path for path in files if path.stem == "gt" or not is_other_text(path)), None):
        return f"{message}\n{unknown} is none of these. {ADVICE}"
    if archive := next(folder.files(*_ARCHIVES), None):
        return f"{message}\nIf they are in {archive}, unpack it first."
    return message
