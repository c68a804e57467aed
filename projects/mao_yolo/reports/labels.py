"""A model-labelled data set as a table."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mao_yolo.reports.table_files import Column, Table


def labels_table(labels: Mapping[str, Any]) -> Table:
    """The counts of a model-labelled set, given `label`'s JSON."""
    boxes, doubtful = labels["boxes"], labels["doubtful"]
    names = sorted({*boxes, *doubtful}, key=lambda name: (-boxes.get(name, 0), name))
    columns = [Column("class", [*names, "all"])]
    for title, counts in (("labels", boxes), ("doubtful", doubtful)):
        columns.append(Column(title, [*(counts.get(name, 0) for name in names), sum(counts.values())], ",d"))
    title = f"{labels['frames']:,} frames, model-labelled by {Path(labels['teacher']).name}"
    return Table(title, columns, "A doubtful box is an ignore region: neither an object nor background.")
