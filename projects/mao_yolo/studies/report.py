"""Writes the report of a study: a page, tables, plots and `results.json`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mao_yolo.core.files import atomic_write
from mao_yolo.core.images import read_image
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.mistakes import most_disputed
from mao_yolo.evaluation.stored import load_detections
from mao_yolo.reports.mistakes import side_by_side
from mao_yolo.reports.page import Pictures, page
from mao_yolo.reports.plots import plot_class_curves, plot_history, plot_speed
from mao_yolo.reports.table_files import Table, markdown_text
from mao_yolo.studies.results import FinishedRow
from mao_yolo.studies.tables import backend_labels, facts, remarks, tables

_DRAWN_IMAGES, _MOST_PANELS = 3, 8


def _write(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


def _detections(scored: Mapping[str, ScoredSplit]) -> Pictures:
    """Only the rows that are scored on the first row's images can be drawn beside it."""
    ids = {name: [each.id for each in row.split.annotations] for name, row in scored.items()}
    first = next(iter(scored))
    comparable = [name for name in scored if ids[name] == ids[first]][:_MOST_PANELS]
    mistakes = {name: scored[name].mistakes() for name in comparable}
    drawn = [
        side_by_side(read_image(image), mistakes, position)
        for position in most_disputed(list(mistakes.values()), _DRAWN_IMAGES)
        if (image := scored[first].split.annotations[position].image)
    ]
    where = "where the rows differ most" if len(mistakes) > 1 else "on the hardest images"
    return Pictures(f"Detections {where}", drawn)


def _pictures(results: dict[str, Any], rows: Mapping[str, FinishedRow], out: Path) -> list[Pictures]:
    """Writes the plots into `out`, and returns them with the drawn detections of each row's first seed."""
    measured = {row["name"]: row for row in results["rows"] if row["name"] in rows}
    scored = {
        name: ScoredSplit.of(row.split, load_detections(row.runs[0].detections), row.protocol)
        for name, row in rows.items()
    }
    labels = backend_labels(results["rows"])
    speeds = {
        labels[name]: (row["speed"]["fps"], [*row["seeds_measure"].values()])
        for name, row in measured.items()
    }
    plot_speed(speeds, out / "speed.png", results["measure"])
    plot_history({name: row["history"] for name, row in measured.items()}, out / "curves.png")
    plot_class_curves({name: row.scores for name, row in scored.items()}, out / "pr_curves.png")
    return [
        Pictures("Accuracy against speed", [out / "speed.png"]),
        Pictures("Training, as means over seeds", [out / "curves.png"]),
        Pictures("Precision and recall of the first seed", [out / "pr_curves.png"]),
        _detections(scored),
    ]


def _markdown(results: dict[str, Any]) -> str:
    parts = [
        f"# {markdown_text(results['title'])}",
        *map(markdown_text, remarks(results)),
        *(table.markdown() for table in tables(results).values()),
        "## How it was measured",
        "\n".join(f"- {markdown_text(f'{name}: {value}')}" for name, value in facts(results).items()),
    ]
    return "\n\n".join(parts) + "\n"


def write_study_report(results: dict[str, Any], rows: Mapping[str, FinishedRow], out: Path) -> Path:
    """Writes all the files into `out`, and returns the page. `results` is the content of `results.json`."""
    _write(out / "results.json", json.dumps(results) + "\n")
    found = tables(results)
    for stem, table in found.items():
        _write(out / f"{stem}.csv", table.csv())
    _write(out / "report.tex", "\n\n".join(table.latex() for table in found.values()) + "\n")
    _write(out / "report.md", _markdown(results))
    sections: list[Table | Pictures] = [*found.values(), *_pictures(results, rows, out)]
    _write(out / "report.html", page(results["title"], remarks(results), sections, facts(results)))
    return out / "report.html"
