"""What result files call a split's images and classes."""

import re

import numpy as np

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.file_names import parts_of, stem_of


def image_parts(annotation: Annotation) -> list[str]:
    """The folders and the name of the image's file, or its id where the labels know no more."""
    return parts_of(annotation.file_name or annotation.id) or [annotation.id]


def image_names(split: Split) -> list[str]:
    """What text files call the images: their stems if those are distinct, or else their ids."""
    stems = [stem_of(image_parts(each)[-1]) if each.file_name else each.id for each in split.annotations]
    return stems if len(set(stems)) == len(stems) else [each.id for each in split.annotations]


def name_ranks(split: Split) -> np.ndarray:
    """Each image's rank by its file name, in which numbers count by their value."""

    def padded(part: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].rjust(20, "0"), part)

    names = [image_parts(annotation) for annotation in split.annotations]
    keys = [(padded(stem_of(parts[-1])), parts[::-1]) for parts in names]
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def image_ids(split: Split) -> list[int] | list[str]:
    """The images' ids: as integers if all are distinct numbers, such as VOC's 000012, or else as text."""
    ids = [annotation.id for annotation in split.annotations]
    numbers = [int(name) for name in ids if name.isdecimal()]
    return numbers if len(set(numbers)) == len(ids) else ids


def category_ids(split: Split) -> tuple[int, ...]:
    """The labels' own ids, or else the classes numbered from 1."""
    return split.category_ids or tuple(range(1, len(split.classes) + 1))
