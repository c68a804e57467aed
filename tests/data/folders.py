"""Small data folders, written by hand so that they do not depend on the package's writers."""

import json
import zlib

import numpy as np

from mao_yolo.core.images import write_image
from mao_yolo.data import open_dataset

SIZE = (100, 40)
BOX = (10, 8, 30, 24)
"""In the package's convention. The helpers below state this box by default, each in its own."""
YOLO_ROW = "0.2 0.4 0.2 0.4"


def xml(*objects, size=SIZE):
    """Objects are a name, or (name, corners), or (name, corners, more XML)."""
    parts = [f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"] if size else []
    for one in objects:
        name, corners, *more = (one, (11, 9, 30, 24)) if isinstance(one, str) else one
        box = "".join(
            f"<{t}>{v}</{t}>" for t, v in zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True)
        )
        parts.append(f"<object><name>{name}</name>{''.join(more)}<bndbox>{box}</bndbox></object>")
    return "<annotation>\n" + "\n".join(parts) + "\n</annotation>\n"


def kitti(*names, truncation=0.0, occlusion=0):
    return "".join(f"{name} {truncation} {occlusion} -10 10 8 30 24 1 1 1 0 0 0 0\n" for name in names)


def coco(categories, images, **fields):
    """`categories` maps names to ids, and `images` file names to their objects' names."""
    objects = [
        {"image_id": index, "category_id": categories[name], "bbox": [10, 8, 20, 16], **fields}
        for index, names in enumerate(images.values(), 1)
        for name in names
    ]
    content = {
        "images": [
            {"id": i, "file_name": name, "width": 100, "height": 40} for i, name in enumerate(images, 1)
        ],
        "annotations": objects,
        "categories": [{"id": number, "name": name} for name, number in categories.items()],
    }
    return json.dumps(content)


def make(root, files):
    """Each value is text, bytes, or the size of an image, whose pixels depend on its name."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, tuple):
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            write_image(path, rng.integers(0, 256, (content[1], content[0], 3), np.uint8))
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def pairs(stems, labels, images, content, suffix=".xml"):
    """A label file and an image for each stem, in those two folders."""
    return {f"{labels}/{stem}{suffix}": content for stem in stems} | {
        f"{images}/{stem}.png": SIZE for stem in stems
    }


def read_all(root, **options):
    """The data set, and the records of a folder that has no splits."""
    dataset = open_dataset(root, **options)
    return dataset, dataset.split("all").annotations


def ids(dataset, split):
    return [annotation.id for annotation in dataset.split(split).annotations]
