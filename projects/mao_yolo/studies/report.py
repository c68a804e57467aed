"""The report of a study or of one run: a page, tables, plots and `results.json`."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from mao_yolo.core.files import atomic_write
from mao_yolo.core.images import read_image, write_image
from mao_yolo.core.resampling import resize, size_of
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.evaluation import Scores, evaluate
from mao_yolo.evaluation.mistakes import Mistakes, find_mistakes, most_disputed
from mao_yolo.evaluation.stored import load_detections
from mao_yolo.reports.mistakes import side_by_side
from mao_yolo.reports.page import page
from mao_yolo.reports.plots import plot_history, plot_rival_curves, plot_speed
from mao_yolo.reports.table_files import markdown_text
from mao_yolo.runtime.scoring import dataset_for
from mao_yolo.studies import tables
from mao_yolo.studies.plan import Run
from mao_yolo.studies.results import Finished, gather
from mao_yolo.studies.table import Row, Study

_PICTURES, _MOST_PANELS, _LONG_SIDE = 3, 8, 1800


def _write(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


def _judged(rows: Mapping[str, Finished]) -> tuple[dict[str, Scores], dict[str, Mistakes]]:
    """Each row's first seed. Only rows on the first one's images can be drawn beside it."""
    scores: dict[str, Scores] = {}
    mistakes: dict[str, Mistakes] = {}
    images = [each.id for each in next(iter(rows.values())).split.annotations]
    for name, row in rows.items():
        detections = load_detections(row.runs[0].detections)
        scores[name] = evaluate(row.split, detections, row.protocol)
        if [each.id for each in row.split.annotations] == images and len(mistakes) < _MOST_PANELS:
            mistakes[name] = find_mistakes(row.split, detections, scores[name].threshold)
    return scores, mistakes


def _detections(mistakes: dict[str, Mistakes], folder: Path) -> list[Path]:
    split, files = next(iter(mistakes.values())).split, []
    for position in most_disputed(list(mistakes.values()), _PICTURES):
        if image := split.annotations[position].image:
            picture = side_by_side(read_image(image), mistakes, position)
            width, height = np.ceil(np.multiply(size_of(picture), min(_LONG_SIDE / max(picture.shape), 1)))
            files.append(folder / f"{position}.jpg")
            write_image(files[-1], resize(picture, (int(width), int(height))))
    return files


def _write_page(
    results: dict[str, Any], pictures: dict[str, list[Path]], mistakes: dict[str, Mistakes], out: Path
) -> None:
    heading = (
        "Detections where the rows differ most" if len(mistakes) > 1 else "Detections on the hardest images"
    )
    with TemporaryDirectory() as folder:
        pictures = pictures | {heading: _detections(mistakes, Path(folder))}
        parts = (
            tables.remarks(results),
            list(tables.tables(results).values()),
            pictures,
            tables.facts(results),
        )
        _write(out / "report.html", page(results["title"], *parts))


def _about(root: Any, settings: Mapping[str, Any], failed: Mapping[str, str]) -> dict[str, Any]:
    """Files go by their names alone, so that a report can be shared."""
    paths = ("data.root", "data.images", "pretrained", "work_dir")
    shown = {key: Path(str(value)).name if key in paths else value for key, value in settings.items()}
    return {"data": Path(str(root)).name, "settings": shown, "failed": dict(failed)}


def report_study(
    study: Study,
    rows: Mapping[str, Finished],
    root: str,
    settings: Mapping[str, Any],
    failed: Mapping[str, str],
    device: str | None,
    out: Path,
) -> dict[str, Any]:
    """Writes all the files into `out`, and returns the content of `results.json`."""
    results = gather(study, rows, device, None) | _about(root, settings, failed)
    _write(out / "results.json", json.dumps(results, default=str) + "\n")
    found = tables.tables(results)
    for stem, table in found.items():
        _write(out / f"{stem}.csv", table.csv())
    _write(out / "report.tex", "\n\n".join(table.latex() for table in found.values()) + "\n")
    facts = "\n".join(
        f"- {markdown_text(f'{name}: {value}')}" for name, value in tables.facts(results).items()
    )
    opening = [f"# {markdown_text(study.title)}", *map(markdown_text, tables.remarks(results))]
    parts = [*opening, *(table.markdown() for table in found.values()), "## How it was measured", facts]
    _write(out / "report.md", "\n\n".join(parts) + "\n")

    measured = {row["name"]: row for row in results["rows"] if row["name"] in rows}
    scores, mistakes = _judged(rows)
    plot_history({name: row["history"] for name, row in measured.items()}, out / "curves.png")
    plot_rival_curves(scores, out / "pr_curves.png")
    plot_speed(
        {name: (row["speed"]["fps"], [*row["seeds"].values()]) for name, row in measured.items()},
        out / "speed.png",
    )
    pictures = {
        "Accuracy against speed": [out / "speed.png"],
        "Training, as means over seeds": [out / "curves.png"],
        "Precision and recall of the first seed": [out / "pr_curves.png"],
    }
    _write_page(results, pictures, mistakes, out)
    return results


def report_run(folder: RunFolder, split: str, device: str | None) -> None:
    """Writes `report.html` for a finished run, on the split that it watched. It is timed in torch."""
    checkpoint = Checkpoint.load(folder.last)
    card, training = checkpoint.card, checkpoint.training or {}
    run = Run(training["identity"]["randomness.seed"], folder, folder.detections)
    rows = {card.name: Finished(dataset_for(card, None).split(split), str(card.data.protocol), [run])}
    study = Study(card.name, card.name, {card.name: Row(card.name)})
    results = gather(study, rows, device, "torch") | _about(card.data.root, training["overrides"], {})
    pictures = {
        "Training": [folder.path / "curves.png"],
        "Precision and recall": [folder.path / "pr_curves.png"],
    }
    _write_page(results, pictures, _judged(rows)[1], folder.path)
