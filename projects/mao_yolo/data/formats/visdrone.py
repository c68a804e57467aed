"""VisDrone-DET: one text file for each image, with a row of eight numbers and commas for each object."""

from typing import Self

from mao_yolo.core.annotations import IGNORE_REGION
from mao_yolo.data.folder import Folder, is_label_folder
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.shapes import Shapes
from mao_yolo.data.formats.text import (
    SAMPLED_FILES,
    head,
    is_other_text,
    is_visdrone_row,
    number,
    rows,
    separated,
)
from mao_yolo.data.listing import Labels, Listing, SampleFiles
from mao_yolo.data.problems import LabelError

_FIELDS = ("left", "top", "width", "height", "score", "category", "truncation", "occlusion")
_CLASSES = (
    *("pedestrian", "people", "bicycle", "car", "van", "truck"),
    *("tricycle", "awning-tricycle", "bus", "motor"),
)
_CATEGORIES = (IGNORE_REGION, *_CLASSES, IGNORE_REGION)
"""The first is "ignored regions", and the last "others", which the benchmark does not ask for."""


class VisDrone(FilePerImageFormat):
    name = "visdrone"
    read_only = True

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        files, images = {}, folder.by_folder("image")
        for place, paths in folder.by_folder(".txt").items():
            lines = (line for path in paths[:SAMPLED_FILES] for line in head(path, 256).splitlines())
            if any(map(is_visdrone_row, lines)):
                stems, is_named = {path.stem for path in images.get(place, ())}, is_label_folder(place.name)
                if own := [
                    one for one in paths if one.stem in stems or (is_named and not is_other_text(one))
                ]:
                    files[place] = own
        return cls(folder, files) if files else None

    def list_samples(self, images: Folder) -> Listing:
        listing = super().list_samples(images)
        listing.names = list(_CLASSES)
        return listing

    def read(self, sample: SampleFiles) -> Labels:
        """An object whose score is 0 is one that the benchmark ignores."""
        shapes = Shapes()
        for line, fields in rows(sample.labels, separated):
            if len(fields) != len(_FIELDS):
                raise LabelError(f"{line} is not VisDrone's row of {', '.join(_FIELDS)}.")
            values = (number(text, f"{line}'s {what}") for text, what in zip(fields, _FIELDS, strict=True))
            x, y, width, height, score, category, truncation, occlusion = values
            if category not in range(len(_CATEGORIES)):
                raise LabelError(f"{line} has the category {category:g}, and VisDrone's are 0 to 11.")
            if score not in (0, 1):
                raise LabelError(f"{line} has the score {score:g}, as results do. In labels it is 0 or 1.")
            name = _CATEGORIES[int(category)]
            is_difficult = not score and name != IGNORE_REGION
            flags = {"difficult": is_difficult, "truncation": truncation > 0, "occlusion": max(occlusion, 0)}
            shapes.add(name, (x, y, x + width, y + height), flags)
        return shapes.labels()
