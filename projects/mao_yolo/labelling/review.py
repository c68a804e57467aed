"""What a person needs to correct a model-labelled set: where to start, and the files for label tools."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from mao_yolo.core.annotations import IGNORE_REGION, Annotation
from mao_yolo.core.boxes import corner_and_size, per_corner
from mao_yolo.core.files import atomic_write
from mao_yolo.reports.table_files import Column, Table

CHECK_FIRST = "check_first.csv"


def by_doubt(records: Sequence[Annotation], doubts: Mapping[str, float]) -> list[Annotation]:
    """Sort frames so that those which a person should check first come first."""
    return sorted(records, key=lambda record: -doubts.get(record.id, 0))


def _check_first(records: Sequence[Annotation], doubts: Mapping[str, float]) -> str:
    listed = [record for record in records if doubts.get(record.id)]
    columns = [
        Column("image", [f"{record.id}.jpg" for record in listed]),
        Column("doubt", [round(doubts[record.id], 2) for record in listed]),
        Column("boxes", [int(record.wanted.sum()) for record in listed]),
        Column("doubtful boxes", [int(record.ignore_regions.sum()) for record in listed]),
    ]
    return Table("", columns).csv()


def _task(record: Annotation, teacher: str) -> dict[str, Any]:
    """Label Studio has no flag on a box, so a doubtful one gets the class that stands for ignore regions."""
    assert record.image and record.size_wh
    percents = (100 * corner_and_size(record.boxes) / per_corner(record.size_wh)).round(3).tolist()
    names = np.where(record.ignore_regions, IGNORE_REGION, np.array(record.names, object))
    shared = {"type": "rectanglelabels", "from_name": "label", "to_name": "image"}
    shared |= dict(zip(("original_width", "original_height"), record.size_wh, strict=True))  # type: ignore[arg-type]
    values = (
        {"x": x, "y": y, "width": width, "height": height, "rotation": 0, "rectanglelabels": [name]}
        for (x, y, width, height), name in zip(percents, names, strict=True)
    )
    result = [{"id": f"box{index}", **shared, "value": value} for index, value in enumerate(values)]
    url = "/data/local-files/?d=" + quote(f"{record.image.parent.name}/{record.image.name}")
    return {"data": {"image": url}, "predictions": [{"model_version": teacher, "result": result}]}


def _interface(classes: Sequence[str]) -> str:
    view = Element("View")
    SubElement(view, "Image", name="image", value="$image")
    labels = SubElement(view, "RectangleLabels", name="label", toName="image")
    for name in (*classes, IGNORE_REGION):
        SubElement(labels, "Label", value=name)
    indent(view)
    return tostring(view, "unicode") + "\n"


def write_review_files(
    folder: Path,
    records: Sequence[Annotation],
    classes: Sequence[str],
    doubts: Mapping[str, float],
    teacher: str,
) -> None:
    """Write the list of frames to check, CVAT's list of classes, and Label Studio's tasks in that order."""
    records = by_doubt(records, doubts)
    texts = {
        CHECK_FIRST: _check_first(records, doubts),
        "labelmap.txt": "# label:color_rgb:parts:actions\n" + "".join(f"{name}:::\n" for name in classes),
        "label_studio/tasks.json": json.dumps([_task(record, teacher) for record in records]),
        "label_studio/interface.txt": _interface(classes),
    }
    for name, text in texts.items():
        with atomic_write(folder / name) as file:
            file.write(text.encode())
