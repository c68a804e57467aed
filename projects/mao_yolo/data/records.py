"""Turns a file's labels into the annotation record, in our box convention and checked against the image."""

from typing import Any

import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.boxes import Size, clip, per_corner
from mao_yolo.data.classes import ClassTable
from mao_yolo.data.formats import LabelFormat
from mao_yolo.data.listing import Labels, SampleFiles
from mao_yolo.data.problems import Problem, counted

_SLACK = 2.0
"""Tools disagree by a pixel about where an image ends, so this much overhang is cut without a warning."""


def build_record(
    sample: SampleFiles,
    labels: Labels,
    format: type[LabelFormat],
    image_wh: Size | None,
    table: ClassTable,
    as_stated: bool,
) -> tuple[Annotation, list[Problem]]:
    """One image's record and what is odd about it. `image_wh` is None if the image was not opened.

    Boxes are cut to the image, and those without area left out, unless they are wanted `as_stated`, which
    is how the benchmarks' own tools score them.
    """
    problems = []

    def report(kind: str, message: str, boxes: int = 0, fatal: bool = False) -> None:
        where = "" if format.file_per_image else f"image {sample.id}: "
        text = where + message.replace("{boxes}", counted(boxes, "box"))
        problems.append(Problem(sample.labels, text, kind, fatal, boxes))

    for note in labels.notes:
        report("passed-over", note)
    size_wh = image_wh or labels.size_wh
    boxes = (
        labels.corners * per_corner(image_wh) if format.relative_boxes and image_wh else labels.corners.copy()
    )
    keep = np.ones(len(boxes), bool)
    if (boxes[:, 2:] <= boxes[:, :2]).any():
        if swapped := int((boxes[:, 2:] < boxes[:, :2]).any(axis=1).sum()):
            report("swapped", "{boxes} with the corners the wrong way round, now put in order.", swapped)
            boxes = np.sort(boxes.reshape(-1, 2, 2), axis=1).reshape(-1, 4)
        keep &= (boxes[:, 2:] > boxes[:, :2]).all(axis=1)
    if format.one_based_boxes:
        boxes[:, :2] -= 1

    overhanging = 0
    if size_wh and len(boxes):
        inside = clip(boxes, size_wh)
        if (inside != boxes).any():
            overhang = np.abs(inside - boxes).max(axis=1) > _SLACK
            keep &= (inside[:, 2:] > inside[:, :2]).all(axis=1)
            overhanging = int(overhang.sum())
            if cut := int((overhang & keep).sum()):
                outcome = "training cuts such boxes" if as_stated else "cut to fit"
                report("overhang", f"{{boxes}} over the edge of the {_text(size_wh)} image; {outcome}.", cut)
            boxes = boxes if as_stated else inside
    if image_wh and labels.size_wh not in (None, image_wh):
        message, fatal = _size_fault(labels.size_wh or image_wh, image_wh, overhanging)
        report("size", message, fatal=fatal)

    names, flags = labels.names, labels.flags
    if not keep.all():
        outcome = "training leaves such boxes out" if as_stated else "left out"
        report("no-area", f"{{boxes}} without area in the image; {outcome}.", int((~keep).sum()))
        if not as_stated:
            boxes, names = boxes[keep], [name for name, kept in zip(names, keep, strict=True) if kept]
            flags = {flag: values[keep] for flag, values in flags.items()}
    names = table.with_ignore_regions(names)
    image = None if as_stated else sample.image
    file = sample.image or (sample.labels if format.file_per_image else sample.stated_name)
    fields: dict[str, Any] = {**flags, "group": sample.group, "file_name": file and str(file)}
    return Annotation(sample.id, image, size_wh, boxes, table.labels(names), tuple(names), **fields), problems


def _text(size_wh: Size) -> str:
    return f"{size_wh[0]}x{size_wh[1]}"


def _size_fault(stated: Size, actual: Size, overhanging: int) -> tuple[str, bool]:
    """The message for a stated size that is not the image's, and whether the boxes cannot be trusted."""
    fault = f"states the size {_text(stated)}, but the image is {_text(actual)}"
    if stated == actual[::-1]:
        cause = "it was rotated, or labelled without its EXIF rotation, or width and height are swapped"
        return f"{fault} upright: {cause}. Turn the image to match its boxes, or correct the size.", True
    if overhanging:
        cause = "it was resized or cropped after labelling"
        return f"{fault} and boxes lie beyond it: {cause}. Use the original, or scale the labels.", True
    risk = "If it was resized or cropped after labelling, they are misplaced: `mao-yolo check` draws them."
    return f"{fault}. The boxes are taken as they are. {risk}", False
