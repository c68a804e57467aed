"""The numbers that COCO's tools want for a split's images and classes."""

from mao_yolo.core.annotations import Split


def image_ids(split: Split) -> list[int] | list[str]:
    """The images' ids: as integers if all are distinct numbers, such as VOC's 000012, or else as text."""
    ids = [annotation.id for annotation in split.annotations]
    numbers = [int(name) for name in ids if name.isdecimal()]
    return numbers if len(set(numbers)) == len(ids) else ids


def category_ids(split: Split) -> tuple[int, ...]:
    """The labels' own ids, or else the classes numbered from 1."""
    return split.category_ids or tuple(range(1, len(split.classes) + 1))
