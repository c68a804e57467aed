"""Result files in the forms of the VOC devkit, KITTI, COCO and YOLO."""

import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.results import coco, kitti, per_image, voc
from mao_yolo.evaluation.results.collector import Collector

_WRITERS = {"voc": voc.write, "kitti": kitti.write, "coco": coco.write}
FORMS = tuple(_WRITERS)
_LOG = logging.getLogger(__name__)


def write_results(split: Split, detections: Sequence[Detections], form: str, folder: Path) -> Path:
    """Write into `folder`, and return what to hand to `read_results`. No file is ever overwritten."""
    if form not in FORMS:
        raise unknown("form of result files", form, FORMS)
    if held := next(folder.glob(coco.FILE if form == "coco" else "*.txt"), None):
        raise UserError(f"{folder} already holds {held.name}. Write the results to a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return _WRITERS[form](split, Found.of(split, detections), folder)


def result_files(path: Path) -> list[Path]:
    """The text files at `path` and below it, or else its JSON files. Tools' usual subfolders are followed."""
    if not path.is_dir():
        return [path] if path.suffix.lower() in (".txt", ".json") else []
    entries = sorted((entry for entry in path.iterdir() if not entry.name.startswith(".")), key=str)
    if (path / "data").is_dir():
        return result_files(path / "data")
    files = {
        kind: [e for e in entries if e.suffix.lower() == kind and e.is_file()] for kind in (".txt", ".json")
    }
    if files[".json"] and not files[".txt"]:
        return files[".json"]
    folders = [
        entry for entry in entries if entry.is_dir() and not path.resolve().is_relative_to(entry.resolve())
    ]
    below = [file for folder in folders for file in result_files(folder)]
    return [*files[".txt"], *(file for file in below if file.suffix.lower() == ".txt")] or below


def read_results(
    path: Path,
    split: Split,
    *,
    class_map: Mapping[str, str | None] | None = None,
    categories: Mapping[int, str] | None = None,
    class_numbers: Mapping[int, str] | None = None,
    notify: Callable[[str], None] = _LOG.warning,
) -> list[Detections]:
    """One `Detections` for each image of the split, from a file or a folder of results.

    Images and classes are joined by name wherever both sides have names. `notify` hears of whatever is left
    out or assumed, and what could be read in two ways is an error.

    Args:
        class_map: covers the names that no label has. The others are merged as the split's labels are.
        categories: the names of COCO's ids, which the split knows only for classes that were not merged.
        class_numbers: the names of the numbers in YOLO labels, before any merging.
    """
    if not path.exists():
        raise UserError(f"{path}: no such file or folder.")
    files, collector = result_files(path), Collector(path, split, class_map or {}, notify)
    if not files:
        raise UserError(
            f"{path} holds no results. Give a COCO .json file, a folder of the VOC devkit's "
            "comp4_det_test_CLASS.txt files, or a folder with a .txt file for each image."
        )
    if files[0].suffix.lower() == ".json":
        if len(files) > 1:
            raise UserError(f"{path} holds {len(files)} JSON files. Name the one to read.")
        coco.read(files[0], collector, categories or {})
    elif per_class := voc.class_files(files, collector):
        voc.read(per_class, collector)
    else:
        per_image.read(files, collector, class_numbers or {})
    return collector.detections()
