"""BDD100K and Scalabel: JSON with a list of frames, or a file for each, whose objects have a `box2d`."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from mao_yolo.data.folder import Folder, split_named
from mao_yolo.data.formats.documents import as_object, as_objects, read_json
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.shapes import Shapes, flags_of
from mao_yolo.data.formats.text import number, plain_text
from mao_yolo.data.listing import Labels, Listing
from mao_yolo.data.problems import LabelError

_CORNERS = ("x1", "y1", "x2", "y2")
_IGNORED = {"other person": "pedestrian", "other vehicle": "car", "trailer": "truck"}
"""Categories that the benchmark scores as crowds of another."""
_ROAD = ("lane", "area/", "drivable area")


class Bdd100k(ManyImagesFormat):
    name = "bdd100k"
    read_only = True
    file_suffixes = (".json",)
    start = re.compile(r'"box2d"\s*:\s*\{|"frames"\s*:\s*\[\s*\{\s*"timestamp"')

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterator[Entry]:
        content = read_json(path)
        if isinstance(content, dict) and "name" in content:  # one image, as the first release has them
            frames = as_objects(content.get("frames"), '"frames"')
            content = [{"name": content["name"], "labels": frames[0].get("objects")} if frames else content]
        elif isinstance(content, dict):
            content = content.get("frames")
        split = split_named(path.stem) or self.folder.split(path.parent)
        for index, frame in enumerate(as_objects(content, "the frames"), 1):
            if not isinstance(name := frame.get("name"), str) or not name.strip():
                raise LabelError(f'frame {index} has no "name".')
            video = plain_text(str(frame.get("videoName") or frame.get("video_name") or "")) or None
            folder = video or (split and f"100k/{split}")  # `images/10k` repeats some of the names
            name = f"{folder}/{name}" if folder and "/" not in name else name
            yield Entry(plain_text(name), partial(_read, frame.get("labels")), video=video)


def _read(objects: Any) -> Labels:
    shapes = Shapes()
    for index, each in enumerate(as_objects(objects, '"labels"'), 1):
        name = each.get("category")
        if box := as_object(each.get("box2d"), f'the "box2d" of label {index}'):
            xyxy = [number(box.get(corner), f'the "{corner}" of label {index}') for corner in _CORNERS]
            flags = flags_of(as_object(each.get("attributes"), f'the "attributes" of label {index}'))
            if isinstance(name, str) and name in _IGNORED:
                name, flags = _IGNORED[name], flags | {"crowd": 1}
            shapes.add(name, xyxy, flags)
        elif not str(name).startswith(_ROAD):
            shapes.pass_over(f"{name} without box2d")
    return shapes.labels()
