"""The four label formats, and recognising which one a folder holds."""

import os
import re
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import Folder, is_label_folder
from mao_yolo.data.formats import coco, kitti, text, voc, yolo
from mao_yolo.data.lists import apply_lists, image_sets, loose_lists
from mao_yolo.data.problems import Problem
from mao_yolo.data.source import Source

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
    source = coco.find(labels, pictures, [path]) if is_json else _recognise(labels, pictures, settings)

    lists = image_sets(labels)
    if not lists and not source.splits and not is_json:
        lists = {labels.root: loose_lists(labels)}
    apply_lists(source, lists)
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
        source = voc.find(labels, images, xmls)
    elif jsons:
        source = coco.find(labels, images, jsons)
    elif text_format == "kitti" and not settings:
        source = kitti.find(labels, images, texts)
    elif texts:
        source = yolo.find(labels, images, texts, settings or yolo.find_settings(labels))
    else:
        raise UserError(f"{labels.root}: found no labels as VOC XML, KITTI or YOLO text, or COCO JSON.")
    if text_format and source.format != text_format and not settings:
        others = [(text_format, next(iter(texts)))]
    else:
        others = []
    if xmls and jsons:
        others.append(("coco", jsons[0]))
    for other, place in others:
        message = f"looks like {other} labels, but the {source.format} labels are read. To use it, name it."
        source.problems.append(Problem(place, message, "two-formats"))
    return source
