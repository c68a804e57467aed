"""The four label formats, and recognising which one a folder holds."""

import os
import re
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import SPLIT_NAME, Folder, is_label_folder, split_named
from mao_yolo.data.formats import coco, kitti, text, voc, yolo
from mao_yolo.data.lists import apply_lists, image_sets, loose_lists
from mao_yolo.data.pairing import pair_files
from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.source import Source

FORMATS = {"voc": voc, "kitti": kitti, "yolo": yolo, "coco": coco}
"""Each has `write`, the folder `IMAGES` that it expects the images in, and the `FLAGS` that it can hold."""

_ROBOFLOW_COPY = re.compile(r"(.+)\.rf\.[0-9a-f]{32}")
"""Roboflow's name for each augmented copy of a picture."""


def find_source(path: Path, images: Path | None = None) -> Source:
    """List the data set at `path`: a folder, a COCO JSON file or a data.yaml."""
    if not path.exists():
        raise UserError(f"{path}: there is no such folder or file.")
    if images and not images.is_dir():
        raise UserError(f"{images}: there is no such folder of images.")
    path = Path(os.path.normpath(path.absolute()))
    is_json = path.is_file() and path.suffix.lower() == ".json"
    settings = None
    if path.is_file() and not is_json:
        if path.suffix.lower() not in yolo.YAML_SUFFIXES:
            raise UserError(f"{path}: give a folder (unpack an archive first), a COCO .json or a data.yaml.")
        settings = yolo.read_settings(path)
    labels = Folder(settings.root if settings else path.parent if is_json else path)
    pictures = Folder(Path(os.path.normpath(images.absolute()))) if images else _images_for(labels)
    if is_json:
        source = coco.find(labels, pictures, coco.load([path], at_any_rate=True))
    else:
        source = _recognise(labels, pictures, settings)

    if not (is_json and source.splits):
        apply_lists(
            source, image_sets(labels) or ({} if source.splits else {labels.root: loose_lists(labels)})
        )
    if not source.splits and SPLIT_NAME.fullmatch(labels.root.name):
        source.splits[split_named(labels.root.name) or "train"] = source.samples
    if not source.samples:
        raise UserError(f"{path}: the labels name no images.")
    source.images_root = pictures.root
    for sample in source.samples:
        if copy := _ROBOFLOW_COPY.search(sample.key):
            sample.group = copy[1].rpartition("/")[2]
    return source


def _images_for(labels: Folder) -> Folder:
    """The images lie among the labels or, for a folder such as `annotations`, beside it."""
    if not labels.by_folder("image") and is_label_folder(labels.root.name):
        return Folder(labels.root.parent)
    return labels


def _recognise(labels: Folder, images: Folder, settings: yolo.Settings | None) -> Source:
    """Of several formats in one folder, the one that holds most is read: VOC, COCO, then the text ones."""
    text_format, texts = text.label_files(labels)
    xmls, jsons = ({}, []) if settings else (voc.label_files(labels), coco.label_files(labels))
    if xmls:
        source = pair_files("voc", labels, images, xmls, voc.read)
    elif contents := coco.load(jsons, at_any_rate=not texts):
        source = coco.find(labels, images, contents)
    elif text_format == "kitti" and not settings:
        source = kitti.find(labels, images, texts)
    elif texts:
        source = yolo.find(labels, images, texts, settings or yolo.find_settings(labels))
    else:
        raise UserError(f"{labels.root}: found no labels as VOC XML, KITTI or YOLO text, or COCO JSON.")
    others = jsons[:1] if xmls else []
    if source.format in ("voc", "coco"):
        keys = {sample.key for sample in source.samples}
        others += [place for place, paths in texts.items() if any(path.stem in keys for path in paths)][:1]
        unpaired = {
            problem.file.stem for problem in source.problems if problem.kind == "no-label-file"
        } - keys
        if unread := [path for paths in texts.values() for path in paths if path.stem in unpaired]:
            message = (
                f"is one of {counted(len(unread), 'file')} of {text_format} labels for images without "
                f"{source.format} ones. Their boxes would be lost: convert them, or move those images away."
            )
            source.problems.append(Problem(unread[0], message, "two-formats", fatal=True))
    for place in others:
        message = (
            f"seems to hold labels too, but the {source.format} ones are read. To use it, name it instead."
        )
        source.problems.append(Problem(place, message, "two-formats"))
    return source
