"""PASCAL VOC: one XML file for each image, with boxes in 1-based, inclusive pixels."""

import re
from collections import defaultdict
from typing import Self
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from mao_yolo.data.folder import Folder, is_label_folder
from mao_yolo.data.formats.documents import read_xml, tag_of
from mao_yolo.data.formats.foreign import ADVICE
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.text import class_name, decimal, enclosing, head, is_number, number, stated_size
from mao_yolo.data.limits import MAX_LABEL_BYTES, limit_boxes
from mao_yolo.data.listing import LabelExport, Labels, SampleFiles, flag
from mao_yolo.data.lists import write_lists
from mao_yolo.data.problems import LabelError, counted

_CORNERS = ("xmin", "ymin", "xmax", "ymax")
_ROOT = re.compile(r"<(\w+:)?annotation[\s>/]", re.IGNORECASE)
_WORDS = {"": 0.0, "unspecified": 0.0, "false": 0.0, "no": 0.0, "true": 1.0, "yes": 1.0}


class Voc(FilePerImageFormat):
    name = "voc"
    images_folder = "JPEGImages"
    image_suffix = ".jpg"
    lists_folder = "ImageSets/Main"
    kept_flags = frozenset({"difficult", "truncated"})
    one_based_boxes = True

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        """Takes the folders in which a file starts like VOC's, or else those that are named for labels."""
        xmls = folder.by_folder(".xml")
        files = {place: paths for place, paths in xmls.items() if any(_ROOT.search(head(p)) for p in paths)}
        files = files or {place: paths for place, paths in xmls.items() if is_label_folder(place.name)}
        return cls(folder, files) if files else None

    def holds_labels(self) -> bool:
        return any(_ROOT.search(head(path)) for paths in self.files.values() for path in paths)

    def read(self, sample: SampleFiles) -> Labels:
        """Each `<bndbox>` of an `<object>` is a box, at any depth. A person's `<part>` boxes are none."""
        root = read_xml(sample.labels, MAX_LABEL_BYTES, "annotation", "VOC")
        by_tag = defaultdict(list)
        for element in root.iter():
            by_tag[tag_of(element)].append(element)
        limit_boxes(len(by_tag["object"]))
        names, rows = [], []
        for index, element in enumerate(by_tag["object"], 1):
            fields = _children(element)
            if not (name := class_name(_text(fields, "name"))):
                raise LabelError(f"object {index} has no <name>.")
            if "bndbox" not in fields:
                advice = f" It is LabelMe's XML, which is not read. {ADVICE}" if "polygon" in fields else ""
                raise LabelError(f'object {index} ("{name}") has no <bndbox>.{advice}')
            flags_of_row = _flag(fields, "difficult", index), _flag(fields, "truncated", index)
            only = len(fields) == len(element)  # no tag comes twice
            for child in (
                [fields["bndbox"]] if only else (each for each in element if tag_of(each) == "bndbox")
            ):
                box = _children(child)
                corners = [number(_text(box, tag), f"object {index}'s <{tag}>") for tag in _CORNERS]
                names.append(name)
                rows.append([*enclosing(corners, _rotation(fields, index)), *flags_of_row])
        if len(by_tag["bndbox"]) > len(rows):
            in_objects = {each for element in by_tag["object"] for each in element.iter()}
            if strays := sum(box not in in_objects for box in by_tag["bndbox"]):
                raise LabelError(f"has {counted(strays, 'box')} outside any <object>. Put each into one.")
        limit_boxes(len(rows))
        table = np.array(rows, float).reshape(-1, 6)
        size = _children(_children(root).get("size", Element("size")))
        size_wh = stated_size(_text(size, "width"), _text(size, "height"))
        flags = {"difficult": table[:, 4] != 0, "truncation": table[:, 5].clip(0, 1)}
        return Labels(names, table[:, :4], size_wh, flags)

    @classmethod
    def write(cls, export: LabelExport) -> None:
        for record in export.records:
            assert record.image and record.size_wh
            root = Element("annotation")
            _add(root, folder=cls.images_folder, filename=record.image.name)
            _add(SubElement(root, "size"), width=record.size_wh[0], height=record.size_wh[1], depth=3)
            flags = flag(record, "truncation"), flag(record, "difficult")
            for name, box, truncation, difficult in zip(
                record.names, record.boxes.tolist(), *flags, strict=True
            ):
                element = SubElement(root, "object")
                _add(
                    element,
                    name=name,
                    pose="Unspecified",
                    truncated=int(truncation > 0),
                    difficult=int(difficult),
                )
                corners = map(decimal, (box[0] + 1, box[1] + 1, box[2], box[3]))
                _add(SubElement(element, "bndbox"), **dict(zip(_CORNERS, corners, strict=True)))
            indent(root)
            export.write(f"Annotations/{record.id}.xml", tostring(root, "unicode") + "\n")
        if export.splits:
            write_lists(export.root / cls.lists_folder, export.ids)


def _add(parent: Element, **texts: object) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = str(text)


def _children(element: Element) -> dict[str, Element]:
    return {tag_of(child): child for child in element}


def _text(fields: dict[str, Element], tag: str) -> str:
    return (fields[tag].text or "").strip() if tag in fields else ""


def _rotation(fields: dict[str, Element], index: int) -> float:
    """The degrees by which CVAT's attribute turns the box."""
    for attribute in map(_children, fields.get("attributes", ())):
        if _text(attribute, "name") == "rotation" and is_number(value := _text(attribute, "value")):
            return number(value, f"object {index}'s rotation")
    return 0


def _flag(fields: dict[str, Element], tag: str, index: int) -> float:
    text = _text(fields, tag).lower()
    return _WORDS[text] if text in _WORDS else number(text, f"object {index}'s <{tag}>")
