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


def cvat(*elements, meta=""):
    return f"<annotations><version>1.1</version><meta>{meta}</meta>{''.join(elements)}</annotations>"


def task(start, stop, step=1, more=""):
    """The part of CVAT's `meta` that says which frames there are."""
    frames = f"<start_frame>{start}</start_frame><stop_frame>{stop}</stop_frame>"
    return f"<task>{frames}<frame_filter>step={step}</frame_filter>{more}</task>"


def image(name, *shapes, more=""):
    return f'<image name="{name}" width="100" height="40" {more}>{"".join(shapes)}</image>'


def track(*shapes):
    return f'<track id="0" label="car">{"".join(shapes)}</track>'


def box(corners=BOX, inner="", label="car", **more):
    """CVAT's box."""
    values = dict(zip(("xtl", "ytl", "xbr", "ybr"), corners, strict=True), label=label, **more)
    return "<box " + " ".join(f'{key}="{value}"' for key, value in values.items()) + f">{inner}</box>"


def region(kind="rectanglelabels", id=None, **value):
    """One of Label Studio's results."""
    value = {"x": 10, "y": 20, "width": 20, "height": 40, kind: ["car"]} | value
    result = {"type": kind, "original_width": 100, "original_height": 40, "value": value}
    return result | ({"id": id} if id else {})


def studio_task(url, *results):
    return {"annotations": [{"result": list(results)}], "data": {"image": url}}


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
