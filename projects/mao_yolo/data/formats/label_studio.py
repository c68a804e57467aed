"""Label Studio's JSON export: a list of tasks, whose regions are in percent of the image's sides."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mao_yolo.core.images import IMAGE_SUFFIXES
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.documents import as_object, as_objects, read_json
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.shapes import Shapes, around, around_ellipse, flags_of, points_of
from mao_yolo.data.formats.text import head, number, plain_text
from mao_yolo.data.listing import Labels, Listing
from mao_yolo.data.problems import LabelError

_TASKS = re.compile(r'\s*\[\s*\{.*?"annotations"\s*:\s*\[', re.DOTALL)
_TASK_KEYS = re.compile(r'"(result|data|completed_by)"\s*:')
_OUTLINES = ("rectangle", "polygon", "ellipse")
_PLACES = {"x", "points", "rle", "vertices", "imageDataURL"}
"""Keys that tell what is drawn from what is said about the whole image."""
_PERCENT = 100


class LabelStudio(ManyImagesFormat):
    name = "label-studio"
    read_only = True
    file_suffixes = (".json",)
    relative_boxes = True

    @classmethod
    def is_own(cls, path: Path) -> bool:
        start = head(path, 2**16)
        return bool(_TASKS.match(start) and _TASK_KEYS.search(start))

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterator[Entry]:
        """A task that was skipped, or has only drafts or a model's predictions, is not labelled."""
        for index, task in enumerate(as_objects(read_json(path), "the tasks"), 1):
            what = f"task {task.get('id', index)}"
            annotations = as_objects(task.get("annotations"), f'the "annotations" of {what}')
            if submitted := [each for each in annotations if not each.get("was_cancelled")]:
                yield Entry(_image_name(task, what), partial(_read, submitted))


def _image_name(task: dict[str, Any], what: str) -> str:
    """The path in the URL of an upload, of local storage or of a bucket."""
    data = as_object(task.get("data"), f'the "data" of {what}')
    for url in (value for value in (data.get("image"), *data.values()) if isinstance(value, str)):
        local = re.search(r"[?&]d=([^&]*)", url)
        name = unquote(local[1] if local else url.partition("?")[0])
        if name[name.rfind(".") :].lower() in IMAGE_SUFFIXES:
            return plain_text(name)
    raise LabelError(f'{what} names no image in its "data". Only projects that label single images are read.')


def _read(annotations: list[dict[str, Any]]) -> Labels:
    """Of several people's annotations, the ground truth counts, or else the latest."""
    chosen = max(
        reversed(annotations), key=lambda one: (bool(one.get("ground_truth")), str(one.get("updated_at")))
    )
    shapes = Shapes()
    if len(annotations) > 1 and not chosen.get("ground_truth"):
        shapes.notes.append(f"has {len(annotations)} annotations, of which the latest is read.")
    # A region's shape, its labels and its choices may be separate results with one id.
    regions = defaultdict(list)
    for index, result in enumerate(as_objects(chosen.get("result"), '"result"')):
        regions[str(result.get("id", f"#{index}"))].append(result)
    drawn_on = set()
    for index, results in enumerate(regions.values(), 1):
        what, value = f"region {index}", dict[str, Any]()
        for result in results:
            value |= as_object(result.get("value"), f'the "value" of {what}')
        kinds = [str(result.get("type")).removesuffix("labels") for result in results]
        if value.keys() & _PLACES and not set(kinds) & set(_OUTLINES):
            shapes.pass_over(max(kinds, key=len))
        for kind, result in zip(kinds, results, strict=True):
            if kind in _OUTLINES:
                drawn_on.add(str((result.get("to_name"), result.get("item_index"))))
                xyxy = _box(kind, result, value, what)
                choices = value.get("choices")
                flags = flags_of(dict.fromkeys(map(str, choices), True) if isinstance(choices, list) else {})
                names = value.get(f"{kind}labels") or value.get("labels")
                if not (names and isinstance(names, list)):
                    raise LabelError(f"{what} has no label. Give it one in Label Studio.")
                for name in names:
                    shapes.add(name, xyxy, flags)
    if len(drawn_on) > 1:
        raise LabelError("its task has regions on several images. Give each image a task of its own.")
    return shapes.labels()


def _box(kind: str, result: dict[str, Any], value: dict[str, Any], what: str) -> list[float]:
    """A region's xyxy box in fractions of the image's sides."""
    if kind == "polygon":
        return [edge / _PERCENT for edge in around(points_of(value.get("points"), what))]
    degrees = number(value.get("rotation") or 0, f'the "rotation" of {what}')
    aspect = 1.0  # a percent of the width is this many percent of the height, which matters once it is turned
    if degrees:
        sides = [
            number(result.get(key), f'the "{key}" of {what}') for key in ("original_width", "original_height")
        ]
        if min(sides) < 1:
            raise LabelError(
                f"{what} is rotated, and its image's size is stated as {sides[0]:g}x{sides[1]:g}."
            )
        aspect = sides[0] / sides[1]
    keys = ("x", "y", "width", "height") if kind == "rectangle" else ("x", "y", "radiusX", "radiusY")
    x, y, width, height = (number(value.get(key), f'the "{key}" of {what}') for key in keys)
    x, width = x * aspect, width * aspect
    if kind == "ellipse":
        xyxy = around_ellipse(x, y, width, height, degrees)
    else:  # turned clockwise about its top left corner
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        xyxy = around(
            [(x + a * cos - b * sin, y + a * sin + b * cos) for a in (0, width) for b in (0, height)]
        )
    return [edge / _PERCENT / scale for edge, scale in zip(xyxy, (aspect, 1, aspect, 1), strict=True)]
