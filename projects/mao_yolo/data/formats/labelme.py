"""LabelMe: one JSON file for each image, with shapes whose points are in 0-based pixels."""

import math
import re
from typing import Self

from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.documents import as_object, as_objects, read_json
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.shapes import Shapes, around, around_ellipse, flags_of, points_of
from mao_yolo.data.formats.text import head, own_files, stated_size
from mao_yolo.data.listing import Labels, SampleFiles
from mao_yolo.data.problems import LabelError

_KEYS = re.compile(r'"(shapes|imagePath|imageData)"\s*:')
_BOXES = ("rectangle", "oriented_rectangle", "rotation")
_OUTLINES = ("polygon", "circle", "mask")


class LabelMe(FilePerImageFormat):
    name = "labelme"
    read_only = True

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        """Beside LabelMe's files, one that is named like an image counts too, so that damage is reported."""
        files = own_files(folder, ".json", lambda path: bool(_KEYS.search(head(path))))
        images, every = folder.by_folder("image"), folder.by_folder(".json")
        for place, own in files.items():
            stems = {path.stem for path in (*own, *images.get(place, ()))}
            files[place] = [path for path in every[place] if path.stem in stems]
        return cls(folder, files) if files else None

    def read(self, sample: SampleFiles) -> Labels:
        """The outlines of one class that share a `group_id` are parts of one object."""
        content, shapes = as_object(read_json(sample.labels), "its content"), Shapes()
        if "shapes" not in content:
            raise LabelError('has no "shapes", which LabelMe\'s files have.')
        for index, shape in enumerate(as_objects(content["shapes"], '"shapes"'), 1):
            kind, name = shape.get("shape_type") or "polygon", shape.get("label")
            if kind not in (*_BOXES, *_OUTLINES) or name == "_background_":
                shapes.pass_over(name if name == "_background_" else kind)
                continue
            points = points_of(shape.get("points"), f"shape {index}")
            if kind == "circle":  # its centre, and a point on its edge
                radius = math.dist(*points[:2])
                xyxy = around_ellipse(*points[0], radius, radius)
            else:
                xyxy = around(points)
            if kind == "mask":  # its first and last pixel
                xyxy[2:] = xyxy[2] + 1, xyxy[3] + 1
            flags = flags_of(shape | as_object(shape.get("flags"), f'the "flags" of shape {index}'))
            shapes.add(name, xyxy, flags, shape.get("group_id") if kind in _OUTLINES else None)
        return shapes.labels(stated_size(content.get("imageWidth"), content.get("imageHeight")))
