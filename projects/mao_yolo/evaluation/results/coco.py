"""COCO's form: one JSON list of detections with xywh boxes, alone or as a data set's `annotations`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import corner_and_size
from mao_yolo.core.coco_ids import id_text
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.ids import category_ids, image_ids
from mao_yolo.evaluation.results.collector import Collector

FILE = "detections.json"


def _load(file: Path) -> tuple[list[Any], dict[str, str]]:
    """The detections, and the names of the categories if the file has its own."""
    try:
        stored = json.loads(file.read_bytes())
        if isinstance(stored, list):
            return stored, {}
        return list(stored["annotations"]), {
            id_text(c["id"]): str(c["name"]) for c in stored.get("categories", ())
        }
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid JSON: {error}.") from None
    except (KeyError, TypeError):
        raise UserError(f"{file} is not a COCO result file, which is a list of detections.") from None


def read(file: Path, collector: Collector, stated: Mapping[int, str]) -> None:
    split = collector.split
    records, categories = _load(file)
    if not categories:
        categories = dict(zip(map(str, category_ids(split)), split.classes, strict=True))
        categories |= {str(number): name for number, name in stated.items()}
        if split.category_ids is None:
            collector.notify(
                f"The labels have no category ids, so 1 is read as {split.classes[0]}, and so on."
            )
    ids, names = [], []
    numbers: list[float] = []
    for index, record in enumerate(records, 1):
        try:
            x, y, width, height = map(float, record["bbox"])
            numbers += (x, y, x + width, y + height, float(record["score"]))
            ids.append(id_text(record["image_id"]))
            category = id_text(record["category_id"])
        except (KeyError, TypeError, ValueError, OverflowError):
            raise UserError(
                f"{file}: detection {index} needs image_id, category_id, score and a bbox of four numbers; "
                f"it is {json.dumps(record)[:160]}."
            ) from None
        if category not in categories:
            raise UserError(
                f"{file}: detection {index} has category_id {category}, not one of {', '.join(categories)}."
            )
        names.append(categories[category])
    collector.add(file, ids, names, np.array(numbers).reshape(-1, 5))


def write(split: Split, found: Found, folder: Path) -> Path:
    images, categories = image_ids(split), category_ids(split)
    xywh = corner_and_size(found.boxes).round(4)
    each = zip(
        found.images.tolist(), found.labels.tolist(), xywh.tolist(), found.scores.tolist(), strict=True
    )
    records = [
        {"image_id": images[image], "category_id": categories[label], "bbox": box, "score": score}
        for image, label, box, score in each
    ]
    with atomic_write(folder / FILE) as stream:
        stream.write(json.dumps(records).encode())
    return folder / FILE
